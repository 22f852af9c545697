#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"
#include "check/ini.h"
#include "check/terminal.h"
#include "cli/handout.h"
#include "cli/options.h"
#include "cli/workspace.h"
#include "cli/workspace_tools.h"

#define ASSIGNMENT_PREAMBLE                                                                      \
    "# The assignment: which lessons are set, and what each exercise is worth. This file also\n" \
    "# marks the top of the workspace. To set more lessons: warpup init . --lessons 07\n"        \
    "# A grade comes from the teacher's copy, so a student's edits change only what is shown.\n"

typedef struct {
    const char *name; // As the user wrote it.
    filler out;
    const char *old_file; // The assignment.ini that is there, or NULL.
    assignment rules;
    exercise_list before, after; // What was set, and what will be.
    string_list new_ids;         // Those of --lessons that set something more.
    bool with_solutions;
} init_plan;

static bool is_within(const char *path, const char *folder)
{
    return strcmp(path, folder) == 0 || path_is_inside(path, folder);
}

/* A workspace may lie in a clone, but not among the files that are handed out. */
static void refuse_the_course(cli *c, const char *name)
{
    pool *p = &c->memory;
    const char *existing = name, *root = c->site.root;
    while (access(existing, F_OK) != 0 && strcmp(existing, ".") != 0)
        existing = path_folder(p, existing);
    const char *real = path_resolve(p, existing);
    if (!real)
        return;
    bool clashes = strcmp(real, root) == 0 && existing == name;
    static const char *const parts[] = {"lessons", "solutions", "common", "docs", "tests", NULL};
    for (const char *const *part = parts; *part; part++)
        clashes = clashes || is_within(real, pool_format(p, "%s/%s", root, *part));
    if (clashes || (c->site.is_installed && is_within(real, root)))
        cli_exit(STATUS_USAGE, "%s is part of the course itself. Choose a folder elsewhere.", name);
}

static const char *make_folder(cli *c, const char *name)
{
    refuse_the_course(c, name);
    if (access(name, F_OK) == 0 && !folder_exists(name))
        cli_exit(STATUS_USAGE, "%s is a file, not a folder", name);
    const char *folder = folder_make(name) ? path_resolve(&c->memory, name) : NULL;
    if (!folder || access(folder, W_OK) != 0)
        cli_exit(STATUS_USAGE, "cannot write in %s: %s", name, strerror(errno));
    return folder;
}

static void refuse_mistake(const char *mistake)
{
    if (mistake)
        cli_exit(STATUS_USAGE, "%s", mistake);
}

static void choose_exercises(cli *c, const char *lessons, init_plan *plan)
{
    pool *p = &c->memory;
    const char *path = pool_format(p, "%s/" ASSIGNMENT_FILE, plan->name);
    bool exists = access(path, F_OK) == 0;
    refuse_mistake(assignment_load(p, &c->lessons, exists ? path : NULL, &plan->rules));
    assignment asked = plan->rules;
    refuse_mistake(assignment_set_lessons(p, &c->lessons, lessons, &asked));
    plan->after = asked.exercises;
    if (!exists)
        return;

    plan->old_file = cli_read_course_file(c, path, NULL);
    // A teacher may begin with nothing but this file.
    if (plan->rules.lessons.count || folder_exists(pool_format(p, "%s/lessons", plan->name)))
        plan->after = plan->before = workspace_exercises_in(p, &plan->rules, plan->name);
    string_list ids = {0};
    for (size_t i = 0; i < plan->before.count; i++)
        LIST_ADD(p, &ids, plan->before.items[i]->id);
    for (size_t i = 0; lessons && i < asked.lessons.count; i++) {
        size_t set_count = plan->after.count;
        LIST_ADD(p, &ids, asked.lessons.items[i]);
        refuse_mistake(course_select(p, &c->lessons, &ids, &plan->after));
        if (plan->after.count > set_count)
            LIST_ADD(p, &plan->new_ids, asked.lessons.items[i]);
    }
}

/* Only the line that lists lessons changes, so the teacher's comments and points stay. */
static const char *with_new_lessons(pool *p, const init_plan *plan)
{
    ini file = ini_parse(p, plan->old_file);
    const char *line = plan->old_file;
    for (size_t i = 0; i < file.entry_count; i++)
        if (file.entries[i].key && strcmp(file.entries[i].key, "lessons") == 0)
            for (int number = 1; number < file.entries[i].line; number++)
                line += strcspn(line, "\n") + 1;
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

static void add_assignment(pool *p, init_plan *plan)
{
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
    }
    filler_update(&plan->out, ASSIGNMENT_FILE, contents, strlen(contents));
}

static const char *readme_for(cli *c, const exercise_list *set)
{
    pool *p = &c->memory;
    const char *list = "";
    for (size_t i = 0; i < set->count; i++) {
        const lesson *l = set->items[i]->parent;
        if (i > 0 && set->items[i - 1]->parent == l)
            continue;
        bool has_page = file_exists(pool_format(p, "%s/README.md", l->folder));
        list = pool_format(p, "%s- [%s · %s](lessons/%s/%s)\n", list, l->number, l->title, l->name,
                           has_page ? "README.md" : "");
    }
    const char *blank = cli_read_course_file(c, workspace_template(c, "README.md.in"), NULL);
    return pool_replace(p, blank, "@LESSONS@", list);
}

static void add_readme(cli *c, init_plan *plan)
{
    const char *readme = readme_for(c, &plan->after);
    const char *own = filler_read(&plan->out, "README.md", NULL);
    bool is_untouched = own && strcmp(own, readme_for(c, &plan->before)) == 0;
    (is_untouched ? filler_update : filler_add)(&plan->out, "README.md", readme, strlen(readme));
}

static void print_summary(cli *c, const init_plan *plan)
{
    size_t added_count = plan->out.added_count;
    terminal_print(stdout, STYLE_PLAIN, "%s is a workspace with %zu exercise%s. ", plan->name,
                   plan->after.count, text_plural(plan->after.count));
    if (added_count)
        printf("Added %zu file%s.\n", added_count, text_plural(added_count));
    else
        printf("No file was missing.\n");
    filler_print_notes(&plan->out);

    text steps = {0};
    if (strcmp(plan->out.folder, c->site.here) != 0) {
        text_printf(&steps, "cd ");
        escape_shell(&steps, plan->name[0] == '-' ? plan->out.folder : plan->name);
        text_printf(&steps, " && ");
    }
    bool is_relative = strchr(c->command, '/') && c->command[0] != '/';
    escape_shell(&steps, is_relative ? c->site.self : c->command);
    terminal_print(stdout, STYLE_PLAIN, "To begin: %s status\n", text_string(&steps));
    text_free(&steps);
}

exit_status command_init(cli *c, char **words)
{
    const char *lessons = NULL, *solutions = NULL;
    const option options[] = {
        {"--lessons", "03,05", "Only these lessons or exercises (default: all)", .value = &lessons},
        {"--solutions", NULL, "Add the reference solutions and debriefs", .value = &solutions},
        {0}};
    const syntax s = {"init", "DIR [OPTION...]",
                      "Makes DIR a student's workspace, ready for git: pages, starters, "
                      "assignment.ini and a GitHub Actions workflow. Run again, it adds what is "
                      "missing, or more lessons, and overwrites no work.",
                      .options = options};
    string_list folders = options_parse(c, &s, words);
    if (folders.count != 1 || !*folders.items[0])
        cli_exit(STATUS_USAGE,
                 "init takes one folder, as in: warpup init homework --lessons 03,05");
    cli_require_setup(c);
    if (solutions && !folder_exists(pool_format(&c->memory, "%s/solutions", c->site.root)))
        cli_exit(STATUS_USAGE, "this copy of the course has no solutions. Leave out --solutions.");

    init_plan plan = {folders.items[0], .with_solutions = solutions != NULL};
    choose_exercises(c, lessons, &plan);
    plan.out = (filler){c, .folder = make_folder(c, plan.name)};

    handout_add(&plan.out, &plan.after, plan.with_solutions);
    workspace_tools_add(&plan.out, plan.new_ids.count > 0);
    filler_copy(&plan.out, "Makefile", workspace_template(c, "workspace.mk"));
    filler_copy(&plan.out, ".gitignore", workspace_template(c, "gitignore"));
    filler_copy(&plan.out, ".gitattributes", workspace_template(c, "gitattributes"));
    add_readme(c, &plan);
    add_assignment(&c->memory, &plan);
    print_summary(c, &plan);
    return STATUS_OK;
}
