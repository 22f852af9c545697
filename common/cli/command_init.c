#include <string.h>

#include "base/escape.h"
#include "cli/options.h"
#include "cli/variants.h"
#include "workspace/init.h"
#include "workspace/personal.h"

static void print_summary(cli *c, const char *name, const init_plan *plan, const writer *out)
{
    size_t added_count = out->added_count;
    terminal_print(stdout, STYLE_PLAIN, "%s is a workspace with %zu exercise%s. ", name,
                   plan->after.count, text_plural(plan->after.count));
    if (plan->rules.variants.student)
        terminal_print(stdout, STYLE_PLAIN, "It has the variants of '%s'. ",
                       plan->rules.variants.student);
    if (added_count)
        printf("Added %zu file%s.\n", added_count, text_plural(added_count));
    else
        printf("No file was missing.\n");
    for (size_t i = 0; i + 1 < out->updated.count; i += 2)
        terminal_print(stdout, STYLE_PLAIN, "Updated %s. The old one is kept in %s.\n",
                       out->updated.items[i], out->updated.items[i + 1]);
    if (out->kept.count)
        printf("Kept as you have them, though they differ from the course's:\n");
    for (size_t i = 0; i < out->kept.count; i++)
        terminal_print(stdout, STYLE_PLAIN, "  %s\n", out->kept.items[i]);

    text steps = {0};
    if (strcmp(out->folder, c->site.here) != 0)
        escaped_printf(escape_shell, &steps, "cd %s && ", name[0] == '-' ? out->folder : name);
    bool is_relative = strchr(c->command, '/') && c->command[0] != '/';
    escape_shell(&steps, is_relative ? c->site.self : c->command);
    terminal_print(stdout, STYLE_PLAIN, "To begin: %s status\n", text_string(&steps));
    text_free(&steps);
}

/* The student comes from the option, or else from the folder; the secret from the teacher's file.
 */
static variant_rules choose_variants(cli *c, const char *folder, const init_plan *plan,
                                     const char *student, const char *teachers)
{
    assignment rules = plan->rules;
    if (student && plan->old_file && variant_rules_are_private(&rules.variants))
        cli_exit(STATUS_USAGE,
                 "%s/" ASSIGNMENT_FILE " has a variant-secret or [names], which the student would "
                 "see. Keep that file elsewhere, and name it with --assignment.",
                 folder);
    student = student ? student : rules.variants.student;
    if (teachers)
        cli_refuse(assignment_load(&c->memory, &c->lessons, teachers, &rules));
    if (!student && teachers && variant_rules_are_private(&rules.variants))
        cli_exit(STATUS_USAGE,
                 "%s has a variant-secret or [names], so each workspace needs its --student NAME",
                 teachers);
    if (!student)
        return plan->rules.variants;
    variant_holder holder = cli_variant_holder(c, &rules, student);
    return variant_rules_for(&rules.variants, &holder);
}

exit_status command_init(cli *c, char **words)
{
    const char *lessons = NULL, *solutions = NULL, *student = NULL, *file = NULL;
    const option options[] = {
        {"--lessons", "03,05", "Only these lessons or exercises (default: all)", .value = &lessons},
        {"--solutions", NULL, "Add the reference solutions and debriefs", .value = &solutions},
        {"--student", "NAME", STUDENT_HELP, .value = &student},
        {"--assignment", "FILE", "Take the lessons, points and variant-secret from FILE",
         .value = &file},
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

    const char *name = folders.items[0];
    init_plan plan;
    writer out;
    // As `grade` would, were it run here.
    const char *real = path_resolve(&c->memory, name);
    if (student && !file && !(real && strcmp(real, c->site.workspace) == 0))
        file = c->site.assignment_file;
    cli_refuse(init_make_plan(&c->memory, &c->lessons, name, lessons, file, &plan));
    variant_rules variants = choose_variants(c, name, &plan, student, file);
    cli_give_up(personal_plan(&c->memory, &c->site, &c->lessons, name, &variants, &plan));
    cli_refuse(init_make_folder(&c->memory, &c->site, name, &out));
    init_fill(&out, &c->site, &plan, solutions != NULL);
    (out.is_refused ? cli_refuse : cli_give_up)(out.trouble);
    print_summary(c, name, &plan, &out);
    return STATUS_OK;
}
