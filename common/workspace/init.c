#include "workspace/init.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/files.h"
#include "course/starters.h"
#include "workspace/personal.h"
#include "workspace/workspace.h"

#define ASSIGNMENT_PREAMBLE                                                                      \
    "# The assignment: which lessons are set, and what each exercise is worth. This file also\n" \
    "# marks the top of the workspace. To set more lessons: warpup init . --lessons 07\n"        \
    "# A grade comes from the teacher's copy, so a student's edits change only what is shown.\n"

/* A workspace may lie in a clone, but not among the files that are handed out. */
static bool is_part_of_course(pool *p, const setup *s, const char *real)
{
    static const char *const parts[] = {"lessons", "solutions", "common", "docs", "tests", NULL};
    for (const char *const *part = parts; *part; part++)
        if (path_is_within(real, pool_format(p, "%s/%s", s->root, *part)))
            return true;
    return s->is_installed ? path_is_within(real, s->root) : strcmp(real, s->root) == 0;
}

const char *init_make_folder(pool *p, const setup *s, const char *name, writer *out)
{
    const char *real = path_resolve_new(p, name);
    if (real && is_part_of_course(p, s, real))
        return pool_format(p, "%s is part of the course itself. Choose a folder elsewhere.", name);
    if (access(name, F_OK) == 0 && !folder_exists(name))
        return pool_format(p, "%s is a file, not a folder", name);
    *out = (writer){p, .folder = folder_make(name) ? path_resolve(p, name) : NULL};
    if (!out->folder || access(out->folder, W_OK) != 0)
        return pool_format(p, "cannot write in %s: %s", name, strerror(errno));
    return NULL;
}

const char *init_make_plan(pool *p, const course *c, const char *folder, const char *lessons,
                           const char *model, init_plan *plan)
{
    const char *path = pool_format(p, "%s/" ASSIGNMENT_FILE, folder);
    bool exists = access(path, F_OK) == 0;
    *plan =
        (init_plan){.old_file = writer_read(&(writer){p, .folder = folder}, ASSIGNMENT_FILE, NULL)};
    const char *mistake = assignment_load(p, c, exists ? path : model, &plan->rules);
    assignment asked = plan->rules;
    if (!mistake)
        mistake = assignment_set_lessons(p, c, lessons, &asked);
    plan->after = asked.exercises;
    if (mistake || !exists)
        return mistake;

    // A teacher may begin with nothing but this file.
    if (plan->rules.lessons.count || folder_exists(pool_format(p, "%s/lessons", folder)))
        plan->after = plan->before = workspace_exercises(p, &plan->rules, folder);
    string_list ids = {0};
    for (size_t i = 0; i < plan->before.count; i++)
        LIST_ADD(p, &ids, plan->before.items[i]->id);
    for (size_t i = 0; lessons && i < asked.lessons.count && !mistake; i++) {
        size_t set_count = plan->after.count;
        LIST_ADD(p, &ids, asked.lessons.items[i]);
        mistake = course_select(p, c, &ids, &plan->after);
        if (plan->after.count > set_count)
            LIST_ADD(p, &plan->new_ids, asked.lessons.items[i]);
    }
    return mistake;
}

/* Only the line that lists lessons changes, so the teacher's comments and points stay. */
static const char *with_new_lessons(pool *p, const init_plan *plan)
{
    ini file = ini_parse(p, plan->old_file);
    const char *line = plan->old_file;
    for (size_t i = 0; i < file.entry_count; i++)
        if (file.entries[i].key && strcmp(file.entries[i].key, "lessons") == 0)
            for (int number = 1; number < file.entries[i].line; number++) {
                line += strcspn(line, "\r\n");
                line += text_starts_with(line, "\r\n") ? 2 : 1;
            }
    const char *end = line + strcspn(line, "\r\n");
    while (end > line && strchr(" \t", end[-1]))
        end--;
    const char *start = pool_format(p, "%.*s", (int)(end - plan->old_file), plan->old_file);
    for (size_t i = 0; i < plan->new_ids.count; i++)
        start = pool_format(p, "%s%s %s", start,
                            text_ends_with(start, ",") || text_ends_with(start, "=") ? "" : ",",
                            plan->new_ids.items[i]);
    return pool_format(p, "%s%s", start, end);
}

/* A file that names no lessons sets only those of its edition, whatever folders there are. */
static bool goes_past_edition(const init_plan *plan)
{
    for (size_t i = 0; i < plan->after.count; i++)
        if (plan->after.items[i]->parent->edition > plan->rules.edition)
            return true;
    return false;
}

static void add_assignment(writer *out, const init_plan *plan)
{
    pool *p = out->memory;
    const char *contents = plan->old_file;
    if (!contents) {
        // The list is written even if it is the whole course, so that it is there to edit.
        assignment rules = plan->rules;
        rules.exercises = plan->after;
        for (size_t i = 0; i < plan->after.count; i++)
            LIST_ADD(p, &rules.lessons, plan->after.items[i]->id);
        contents = pool_format(p, "%s%s", ASSIGNMENT_PREAMBLE, assignment_text(p, &rules));
    } else if (plan->rules.lessons.count) {
        contents = with_new_lessons(p, plan);
    } else if (goes_past_edition(plan)) {
        int mark_bytes = text_starts_with(contents, "\xef\xbb\xbf") ? 3 : 0;
        contents = pool_format(p, "%.*s%s%s", mark_bytes, contents,
                               assignment_lessons_line(p, &plan->after), contents + mark_bytes);
    }
    contents = personal_assignment(p, plan, contents);
    writer_update(out, ASSIGNMENT_FILE, contents, strlen(contents));
}

static const char *template_path(pool *p, const setup *s, const char *name)
{
    return pool_format(p, "%s/setup/workspace/%s", s->common, name);
}

static const char *readme_for(writer *out, const setup *s, const exercise_list *set)
{
    pool *p = out->memory;
    const char *list = "";
    for (size_t i = 0; i < set->count; i++) {
        const lesson *l = set->items[i]->parent;
        if (i > 0 && set->items[i - 1]->parent == l)
            continue;
        bool has_page = file_exists(pool_format(p, "%s/README.md", l->folder));
        list = pool_format(p, "%s- [%s · %s](lessons/%s/%s)\n", list, l->number, l->title, l->name,
                           has_page ? "README.md" : "");
    }
    const char *blank = writer_read_source(out, template_path(p, s, "README.md.in"), NULL);
    return pool_replace(p, blank, "@LESSONS@", list);
}

/* A machine without Warpup, such as a CI runner, builds it from this. An archive that is there may
 * lack the new lessons. */
static void add_source_archive(writer *out, const setup *s, const char *path, bool has_new_lessons)
{
    writer_fail(out, source_archive_write(out->memory, s, path, false));
    size_t size_bytes = 0;
    const char *archive = writer_read_source(out, path, &size_bytes);
    (has_new_lessons ? writer_update : writer_add)(out, "tools/warpup.tar.gz", archive, size_bytes);
}

void init_fill(writer *out, const setup *s, const init_plan *plan, bool with_solutions)
{
    static const struct {
        const char *path, *template;
    } copies[] = {{"tools/get-warpup.sh", "get-warpup.sh"},
                  {".github/workflows/check.yml", "check.yml"},
                  {"Makefile", "workspace.mk"},
                  {".gitignore", "gitignore"},
                  {".gitattributes", "gitattributes"}};
    pool *p = out->memory;
    const char *scratch = setup_scratch_folder(p, s);
    if (!scratch) {
        writer_fail(out, setup_cache_trouble(p, s));
        return;
    }
    const char *copy = pool_format(p, "%s/course", scratch);
    writer_fail(out, source_archive_write(p, s, copy, with_solutions));
    personal_prepare(out, s, plan, copy);
    handout_add(out, copy, &plan->after);
    add_source_archive(out, s, pool_format(p, "%s/source.tar.gz", scratch),
                       plan->new_ids.count > 0);
    folder_remove(scratch);
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        writer_copy(out, copies[i].path, template_path(out->memory, s, copies[i].template));
    const char *readme = readme_for(out, s, &plan->after);
    const char *own = writer_read(out, "README.md", NULL);
    bool is_untouched = own && strcmp(own, readme_for(out, s, &plan->before)) == 0;
    (is_untouched ? writer_update : writer_add)(out, "README.md", readme, strlen(readme));
    add_assignment(out, plan);
}
