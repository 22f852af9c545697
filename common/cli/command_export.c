#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/options.h"
#include "export/bundle.h"

enum { LEAST_SECONDS = 10 };

static bool is_empty_folder(const char *path)
{
    DIR *folder = opendir(path);
    int entry_count = 0;
    while (folder && entry_count <= 2 && readdir(folder))
        entry_count++;
    return folder && closedir(folder) == 0 && entry_count <= 2;
}

static const char *choose_path(cli *c, const char *out)
{
    if (!out)
        cli_exit(STATUS_USAGE, "export needs --out PATH: a new .zip file or folder");
    char *path = pool_format(&c->memory, "%s", out);
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    struct stat status;
    if (lstat(path, &status) == 0 && (!S_ISDIR(status.st_mode) || text_ends_with(path, ".zip") ||
                                      !is_empty_folder(path) || strcmp(path_name(path), ".") == 0))
        cli_exit(STATUS_USAGE, "%s is already there. Remove it, or choose another --out.", out);

    // What lies among the course's own files would go into every later bundle, secret and all.
    const char *real = path_resolve_new(&c->memory, path_folder(&c->memory, path));
    for (const char *const *part = (const char *[]){"lessons", "common", "docs", NULL}; *part;
         part++)
        if (real && path_is_within(real, pool_format(&c->memory, "%s/%s", c->site.root, *part)))
            cli_exit(STATUS_USAGE, "%s is part of the course itself. Choose another --out.", out);
    return path;
}

static void refuse_equal_names(const platform *where, const exercise_list *set)
{
    for (size_t i = 0; where->takes_loose_files && i < set->count; i++)
        for (size_t k = 0; k < i; k++)
            if (strcmp(path_name(set->items[i]->file), path_name(set->items[k]->file)) == 0)
                cli_exit(STATUS_USAGE,
                         "%s takes files without their folders, so it could not tell %s from %s. "
                         "Export their lessons one at a time.",
                         where->name, set->items[k]->id, set->items[i]->id);
}

/* A bundle is for a whole class. */
static void prepare_variants(const platform *where, variant_rules *variants)
{
    if (variants->key)
        cli_exit(STATUS_USAGE,
                 "this assignment.ini is one student's. Name the teacher's with --assignment.");
    if (variant_rules_are_private(variants) && !where->hides_assignment)
        cli_exit(STATUS_USAGE,
                 "with %s, students read assignment.ini and make their own variants, so it can "
                 "have no variant-secret or [names]. Remove them.",
                 where->name);
    variants->student = NULL;
}

static void print_summary(cli *c, const bundle *b, const platform *where, const char *path)
{
    const exercise_list *set = &b->rules->exercises;
    check_report pending = report_pending(&c->memory, (check_options){.rules = b->rules}, set);
    terminal_print(stdout, STYLE_PLAIN, "Wrote %s: %zu exercise%s, %d points.\n", path, set->count,
                   text_plural(set->count), report_add_up(&pending).max_score);
    terminal_print_lines(stdout, 0, where->advice);
    terminal_print_lines(
        stdout, 0,
        pool_format(&c->memory, "It holds no solution, and %s.",
                    where->has_secret ? "a secret that students must not see" : "no secret"));
}

exit_status command_export(cli *c, char **words)
{
    const char *lessons = NULL, *file = NULL, *out = NULL, *seconds = NULL, *image = NULL;
    const option options[] = {
        {"--out", "PATH", "A new .zip file, or a new folder", .value = &out},
        {"--lessons", "03,05", "Grade these lessons or exercises", .value = &lessons},
        {"--assignment", "FILE", "Take the lessons and points from FILE", .value = &file},
        {"--time-limit", "SECONDS", "What the platform allows a submission", .value = &seconds},
        {"--image", "NAME", "For PrairieLearn: your Docker image's name", .value = &image},
        {0}};
    const syntax s = {"export", "PLATFORM --out PATH [OPTION...]",
                      "Writes all that a platform needs to grade an assignment. PLATFORM is one "
                      "of " PLATFORM_NAMES ". Nothing is overwritten.",
                      .options = options};
    string_list names = options_parse(c, &s, words);
    const platform *where = names.count == 1 ? platform_named(names.items[0]) : NULL;
    if (!where)
        cli_exit(STATUS_USAGE, "export takes one of " PLATFORM_NAMES "%s",
                 names.count == 1 ? pool_format(&c->memory, ", not '%s'", names.items[0]) : "");
    if (image && !where->has_image)
        cli_exit(STATUS_USAGE, "--image is only for prairielearn");
    cli_require_setup(c);

    const char *path = choose_path(c, out);
    assignment rules = cli_rules(c, file, lessons);
    if (rules.exercises.count == 0)
        cli_exit(STATUS_USAGE, "there is no exercise to grade");
    refuse_equal_names(where, &rules.exercises);
    prepare_variants(where, &rules.variants);
    unsigned long long limit = options_number("--time-limit", seconds, where->usual_seconds);
    if (limit < LEAST_SECONDS || limit > where->most_seconds)
        cli_exit(STATUS_USAGE, "--time-limit takes %d to %u seconds for %s, not %s", LEAST_SECONDS,
                 where->most_seconds, where->name, seconds);
    bundle b = {&c->report, &rules, (unsigned)limit,
                .image = image ? image : "YOUR-ACCOUNT/warpup-grader"};
    cli_give_up(bundle_write(&b, where, path));
    print_summary(c, &b, where, path);
    return STATUS_OK;
}
