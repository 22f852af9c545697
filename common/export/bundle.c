#include "export/bundle.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/escape.h"
#include "base/files.h"
#include "base/process.h"
#include "base/sha256.h"
#include "course/port.h"
#include "course/starters.h"

enum { TEMPLATE_LIMIT_BYTES = 1 << 20, RANDOM_DIGITS = 32 };

static const char *under(const bundle *b, const char *folder, const char *name)
{
    return pool_format(b->context->memory, "%s/%s", folder, name);
}

static void require(bundle *b, bool worked, const char *verb, const char *what)
{
    if (!worked && !b->trouble)
        b->trouble =
            pool_format(b->context->memory, "cannot %s %s: %s", verb, what, strerror(errno));
}

static void add_with_mode(bundle *b, const char *path, const char *contents, mode_t mode)
{
    const char *file = under(b, b->folder, path);
    if (!b->trouble)
        require(b, file_replace(file, contents, strlen(contents)) && chmod(file, mode) == 0,
                "write", path);
}

static void bundle_add(bundle *b, const char *path, const char *contents)
{
    add_with_mode(b, path, contents, text_starts_with(contents, "#!") ? 0755 : 0644);
}

static const char *bundle_template(bundle *b, const char *name)
{
    pool *p = b->context->memory;
    const char *path = pool_format(p, "%s/export/%s", b->context->site->common, name);
    const char *contents = file_read(p, path, TEMPLATE_LIMIT_BYTES, NULL);
    require(b, contents != NULL, "read", path);
    return contents ? contents : "";
}

static void bundle_copy(bundle *b, const char *path, const char *name)
{
    bundle_add(b, path, bundle_template(b, name));
}

static const char *bundle_random_digits(bundle *b)
{
    unsigned char bytes[RANDOM_DIGITS] = {0};
    require(b, getrandom(bytes, sizeof bytes, 0) == (ssize_t)sizeof bytes, "get", "random bytes");
    return pool_format(b->context->memory, "%.*s", RANDOM_DIGITS,
                       sha256_of(bytes, sizeof bytes).hex);
}

static void bundle_add_secret(bundle *b, const char *path)
{
    const char *first = bundle_random_digits(b), *second = bundle_random_digits(b);
    add_with_mode(b, path, pool_format(b->context->memory, "%s%s\n", first, second), 0600);
}

/* The result that stands until the grader has written its own. */
static void bundle_add_placeholder(bundle *b, const char *path, report_format format)
{
    pool *p = b->context->memory;
    check_report report =
        report_pending(p, (check_options){.rules = b->rules}, &b->rules->exercises);
    report.note = "The grader did not start. That says nothing about your code.";
    capture written;
    report_write(b->context, capture_start(&written), format, &report);
    bundle_add(b, path, capture_end(p, &written));
}

static void run_in(bundle *b, const char *folder, const char *const *arguments)
{
    if (b->trouble)
        return;
    pool *p = b->context->memory;
    process_request request = {.folder = folder};
    list_add_all(p, &request.arguments, arguments);
    LIST_ADD(p, &request.environment, pool_format(p, "WARPUP_COURSE=%s", b->context->site->root),
             pool_format(p, "WARPUP_CACHE=%s", b->context->site->cache));
    process_result ran = process_run(p, &request);
    if (ran.start_error)
        b->trouble = pool_format(p, "cannot run %s: %s", arguments[0], strerror(ran.start_error));
    else if (ran.status)
        b->trouble = pool_format(p, "%s failed\n%s", arguments[0], ran.output);
}

static void bundle_add_workspace(bundle *b, const char *path)
{
    pool *p = b->context->memory;
    bundle_add(b, pool_format(p, "%s/" ASSIGNMENT_FILE, path), assignment_text(p, b->rules));
    run_in(b, "/",
           (const char *[]){b->context->site->self, "init", under(b, b->folder, path), NULL});
}

/* The folder `from` is removed. */
static void bundle_zip(bundle *b, const char *from, const char *path)
{
    const char *zip = under(b, b->folder, path);
    require(b, folder_make(path_folder(b->context->memory, zip)), "write", path);
    run_in(b, under(b, b->folder, from),
           (const char *[]){"python3", "-I", "-m", "zipfile", "-c", zip, ".", NULL});
    folder_remove(under(b, b->folder, from));
}

static void add_grader(bundle *b, const char *folder)
{
    bundle_copy(b, under(b, folder, "grader.sh"), "grader.sh");
    const char *archive = under(b, b->folder, under(b, folder, "warpup.tar.gz"));
    if (!b->trouble)
        b->trouble = source_archive_write(b->context->memory, b->context->site, archive, false);
    bundle_add(b, under(b, folder, ASSIGNMENT_FILE), assignment_text(b->context->memory, b->rules));
}

static void add_time_limit(bundle *b, const char *folder, unsigned seconds)
{
    bundle_add(b, under(b, folder, "time-limit"), pool_format(b->context->memory, "%u\n", seconds));
}

static void fill_gradescope(bundle *b)
{
    add_grader(b, ".");
    add_time_limit(b, ".", b->time_limit_seconds);
    bundle_copy(b, "setup.sh", "gradescope/setup.sh");
    bundle_copy(b, "run_autograder", "gradescope/run_autograder.sh");
    bundle_add_secret(b, "secret");
    bundle_add_placeholder(b, "not-judged.json", FORMAT_GRADESCOPE);
}

static const char *question_info(bundle *b)
{
    pool *p = b->context->memory;
    const exercise_list *set = &b->rules->exercises;
    const lesson *first = set->items[0]->parent, *last = set->items[set->count - 1]->parent;
    const char *digits = bundle_random_digits(b);
    json j = {0};
    json_open(&j, NULL, '{');
    json_string(&j, "uuid",
                pool_format(p, "%.8s-%.4s-4%.3s-8%.3s-%.12s", digits, digits + 8, digits + 12,
                            digits + 15, digits + 18));
    json_string(&j, "title",
                first == last ? pool_format(p, "Warpup: %s", first->title)
                              : pool_format(p, "Warpup: %zu exercises", set->count));
    json_string(&j, "topic", "CUDA");
    json_string(&j, "type", "v3");
    json_bool(&j, "singleVariant", true);
    json_string(&j, "gradingMethod", "External");
    json_open(&j, "externalGradingOptions", '{');
    json_string(&j, "image", b->image);
    json_string(&j, "entrypoint", "/warpup/run.sh");
    json_int(&j, "timeout", b->time_limit_seconds);
    json_close(&j, '}');
    json_close(&j, '}');
    return pool_keep(p, text_take(&j.out));
}

/* The page is a Mustache template too, so no brace of a title may reach it. */
static const char *question_page(bundle *b)
{
    pool *p = b->context->memory;
    text rows = {0}, names = {0};
    const char *patterns = "";
    for (size_t i = 0; i < b->rules->exercises.count; i++) {
        const exercise *x = b->rules->exercises.items[i];
        text_printf(&rows, "%s", i ? "\n" : "");
        XML_PRINTF(&rows, "    <li><code>lessons/%s/%s</code>: %s (%d points)</li>",
                   x->parent->name, x->file, x->title, assignment_points(b->rules, x));
        XML_PRINTF(&names, i ? ",%s" : "%s", path_name(x->file));
        if (project_is_makefile(x->file))
            patterns = " optional-file-patterns=\"*.c,*.cu,*.cpp,*.cc,*.h,*.cuh,*.mk\"";
    }
    const char *page = bundle_template(b, "prairielearn/question.html");
    page = pool_replace(p, page, "@VARIANTS@",
                        b->rules->variants.is_on ? bundle_template(b, "prairielearn/variants.html")
                                                 : "");
    page = pool_replace(p, page, "@PATTERNS@", patterns);
    page = pool_replace(p, page, "@FILES@", pool_keep(p, text_take(&names)));
    return pool_replace(p, page, "@EXERCISES@",
                        pool_replace(p, pool_keep(p, text_take(&rows)), "{", "&#123;"));
}

static void fill_prairielearn(bundle *b)
{
    add_grader(b, "image");
    bundle_copy(b, "image/Dockerfile", "prairielearn/Dockerfile");
    bundle_copy(b, "image/setup.sh", "prairielearn/setup.sh");
    bundle_copy(b, "image/run.sh", "prairielearn/run.sh");

    bundle_add(b, "question/info.json", question_info(b));
    bundle_add(b, "question/question.html", question_page(b));
    if (b->rules->variants.is_on)
        bundle_copy(b, "question/server.py", "prairielearn/server.py");
    bundle_add(b, "question/tests/" ASSIGNMENT_FILE, assignment_text(b->context->memory, b->rules));
    add_time_limit(b, "question/tests", b->time_limit_seconds);
    bundle_add_secret(b, "question/tests/secret");
    bundle_add_placeholder(b, "question/tests/not-judged.json", FORMAT_PRAIRIELEARN);
    bundle_add_workspace(b, "handout/workspace");
    bundle_zip(b, "handout", "question/clientFilesQuestion/workspace.zip");
}

static void fill_classroom50(bundle *b)
{
    add_grader(b, ".");
    // The limit is on the whole job, which has steps before the autograder and after it.
    add_time_limit(b, ".", b->time_limit_seconds - b->time_limit_seconds / 10);
    bundle_copy(b, "autograder.py", "classroom50/autograder.py");
    bundle_copy(b, "grade.sh", "classroom50/grade.sh");
}

/* A workspace whose workflow grades in a sandbox, in place of the one that only checks. */
static void fill_github(bundle *b)
{
    enum { SET_UP_MINUTES = 10 };
    pool *p = b->context->memory;
    bundle_add_workspace(b, ".");
    add_time_limit(b, "tools", b->time_limit_seconds);
    bundle_copy(b, "tools/grader.sh", "grader.sh");
    bundle_copy(b, "tools/grade.sh", "github/grade.sh");
    bundle_add(b, ".github/workflows/check.yml",
               pool_replace(p, bundle_template(b, "github/check.yml"), "@MINUTES@",
                            pool_format(p, "%u", b->time_limit_seconds / 60 + SET_UP_MINUTES)));
}

static const platform platforms[] = {
    {"gradescope", fill_gradescope, .has_secret = true, .hides_assignment = true,
     .usual_seconds = 600, .most_seconds = 2400,
     .advice = "Upload it, as a zip with setup.sh at its top, under Configure Autograder."},
    {"prairielearn", fill_prairielearn, .has_secret = true, .takes_loose_files = true,
     .has_image = true, .usual_seconds = 600, .most_seconds = 600,
     .advice = "Build image/ with Docker, push it under the name in question/info.json, and copy "
               "question/ into your course's questions/."},
    {"classroom50", fill_classroom50, .usual_seconds = 900, .most_seconds = 900,
     .advice = "Commit its files to CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 "
               "repository. For the students' template, use warpup init."},
    {"github", fill_github, .usual_seconds = 1200, .most_seconds = 18000,
     .advice = "Push it to a repository, and make that a template. A student can edit the "
               "workflow, so take final grades from warpup grade."},
};

const platform *platform_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(platforms); i++)
        if (strcmp(name, platforms[i].name) == 0)
            return &platforms[i];
    return NULL;
}

/* Some file systems cannot refuse to replace, and on those the last look has to do. */
static bool move_without_loss(const char *draft, const char *path)
{
    if (folder_exists(draft))
        return rename(draft, path) == 0; // It takes the place of nothing but an empty folder.
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0)
        return true;
    return errno == EINVAL && access(path, F_OK) != 0 && rename(draft, path) == 0;
}

const char *bundle_write(bundle *b, const platform *where, const char *path)
{
    pool *p = b->context->memory;
    const char *unique = folder_make_unique(p, path_folder(p, path));
    const char *scratch = unique ? path_resolve(p, unique) : NULL;
    if (!scratch)
        return pool_format(p, "cannot write %s: %s", path, strerror(errno));

    b->folder = pool_format(p, "%s/bundle", scratch);
    where->fill(b);
    const char *draft = b->folder;
    if (text_ends_with(path, ".zip")) {
        b->folder = scratch;
        bundle_zip(b, "bundle", "bundle.zip");
        draft = under(b, b->folder, "bundle.zip");
        if (where->has_secret)
            require(b, chmod(draft, 0600) == 0, "write", path);
    }
    if (!b->trouble)
        require(b, move_without_loss(draft, path), "write", path);
    folder_remove(scratch);
    return b->trouble;
}
