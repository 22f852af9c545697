/* `warpup try` and `warpup new`, for whoever writes an exercise. */
#include <string.h>

#include "base/files.h"
#include "cli/options.h"
#include "cli/variants.h"
#include "course/starters.h"

enum { DEFAULT_SEED_COUNT = 20 };

/* A warning or a note would be shown to every student who looks at the solution. */
static bool is_as_promised(const verdict *v, bool is_solution)
{
    if (is_solution)
        return v->status == VERDICT_PASSED && !*v->warnings && !v->found.note_count;
    return v->status == VERDICT_FAILED &&
           strcmp(kinds[v->found.items[0].kind].name, v->subject->starter_fails) == 0;
}

exit_status try_file(cli *c, const exercise *x, origin from, unsigned long long seed_count)
{
    bool is_solution = from.kind == ORIGIN_SOLUTIONS;
    const char *promise = is_solution ? "pass with no warning or note"
                                      : pool_format(&c->memory, "fail as %s", x->starter_fails);
    check_options how = {.from = from, .limits = CHECK_LIMITS};
    for (how.seed = 1; how.seed <= seed_count; how.seed++) {
        verdict v = check_exercise(&c->memory, &c->site, x, &how);
        if (is_solution && v.status == VERDICT_PASSED && v.ends_small) {
            printf(
                "%s: the last case is so small that one thread, or the host, could do the work and "
                "pass. End with some thousands of elements.\n",
                x->id);
            return STATUS_FOUND;
        }
        if (v.has_fixed_inputs && how.seed == 1) {
            printf("%s: the inputs are the same at every seed, so the output could be learnt. Use "
                   "random_below or random_between.\n",
                   x->id);
            return STATUS_FOUND;
        }
        if (is_as_promised(&v, is_solution))
            continue;
        report_text_verdict(&c->report, stdout, &how, &v);
        terminal_print(stdout, STYLE_PLAIN, "%s: the %s should %s, but does not at seed %llu.\n",
                       x->id, is_solution ? "solution" : "starter", promise, how.seed);
        if (is_solution && v.found.count && v.found.items[0].kind == KIND_WRONG_RESULT)
            puts("If it is off by a rounding, widen the tolerance. Near zero that takes an "
                 "absolute one.");
        return v.status == VERDICT_ERROR ? STATUS_BROKEN : STATUS_FOUND;
    }
    return STATUS_OK;
}

/* Only a warning, since the words of a hint could begin like that. */
static void warn_of_indented_keys(pool *p, const lesson *l)
{
    string_list lines = pool_lines(p, l->manifest);
    for (size_t i = 0; i < lines.count; i++) {
        string_list words = pool_split(p, lines.items[i], " \t");
        if (words.count > 1 && strchr(" \t", *lines.items[i]) && strcmp(words.items[1], "=") == 0 &&
            (declaration_has_key(words.items[0]) || strcmp(words.items[0], "budget") == 0 ||
             strcmp(words.items[0], "off-topic") == 0))
            printf("lessons/%s/lesson.ini:%zu: this '%s' is indented, so it only continues the "
                   "line above\n",
                   l->name, i + 1, words.items[0]);
    }
}

/* A port needs no solution. Its starter fails on the first case, so each is run by itself. */
static exit_status try_original(cli *c, const exercise *x, unsigned long long seed_count)
{
    check_options how = {.from.kind = ORIGIN_STARTERS, .limits = CHECK_LIMITS};
    for (how.seed = 1; how.seed <= seed_count; how.seed++) {
        verdict v = {0};
        for (how.only_case = 1; how.only_case == 1 || (size_t)how.only_case <= v.cases.count;
             how.only_case++) {
            v = check_exercise(&c->memory, &c->site, x, &how);
            if (v.status == VERDICT_ERROR) {
                report_text_verdict(&c->report, stdout, &how, &v);
                return STATUS_BROKEN;
            }
        }
    }
    return STATUS_OK;
}

static exit_status try_exercise(cli *c, const exercise *x, unsigned long long seed_count,
                                bool renews_starter)
{
    origin starter = {renews_starter ? ORIGIN_FOLDER : ORIGIN_STARTERS,
                      pool_format(&c->memory, "%s/lessons", c->site.root)};
    bool has_solution = x->kind != EXERCISE_PORT || check_has_reference(&c->memory, &c->site, x);
    exit_status status = has_solution
                             ? try_file(c, x, (origin){.kind = ORIGIN_SOLUTIONS}, seed_count)
                             : try_original(c, x, seed_count);
    if (status == STATUS_OK)
        status = try_file(c, x, starter, seed_count);
    if (status != STATUS_OK)
        return status;
    terminal_print(stdout, STYLE_PLAIN, "%s: at %llu seed%s, the %s and the starter fails as %s.\n",
                   x->id, seed_count, text_plural(seed_count),
                   has_solution ? "solution passes" : "original runs", x->starter_fails);
    if (!has_solution)
        terminal_print(stdout, STYLE_PLAIN,
                       "Nothing shows that it can be passed until there is a solutions/%s/%s.\n",
                       x->parent->name, x->file);
    if (renews_starter)
        cli_give_up(starter_renew(&c->memory, &c->site, x));
    return STATUS_OK;
}

static exit_status record_references(cli *c, const exercise_list *chosen, const char *copy)
{
    pool *p = &c->memory;
    for (size_t i = 0; i < chosen->count; i++) {
        const exercise *x = chosen->items[i];
        if (!exercise_has_budget(x, budget_needs_reference) || !check_has_reference(p, &c->site, x))
            continue;
        const reference *r = check_measure_reference(p, &c->site, x, CHECK_LIMITS);
        const char *path =
            pool_format(p, "%s/%s", copy, path_from(reference_record_path(p, x), c->site.root));
        if (r->trouble)
            cli_exit(STATUS_BROKEN, "%s: %s", x->id, reference_why_not(p, r, ""));
        if (!reference_save(p, r, path))
            cli_exit(STATUS_BROKEN, "cannot write %s: %m", path);
    }
    return STATUS_OK;
}

exit_status command_try(cli *c, char **words)
{
    const char *seeds = NULL, *renews = NULL, *variant = NULL, *copy = NULL;
    const option options[] = {
        {"--seeds", "N", "How many seeds to try (default 20)", .value = &seeds},
        {"--new-starter", NULL, "From now on, the file in lessons/ is the starter",
         .value = &renews},
        {"--variant", "CHOICE=ALT,...", "Try only this variant, and say where its files are",
         .value = &variant},
        {"--record-in", "DIR", "Only write the solutions' times into this copy of the course",
         .value = &copy},
        {0}};
    const syntax s = {"try", "ID... [OPTION...]",
                      "Tests exercises for their author. At every seed, the solution must pass and "
                      "the starter must fail as its manifest says. So must those of its variants.",
                      .options = options};
    string_list ids = options_parse(c, &s, words);
    unsigned long long seed_count = options_number("--seeds", seeds, DEFAULT_SEED_COUNT);
    if (!(ids.count || copy) || !seed_count)
        cli_exit(STATUS_USAGE, "try needs an exercise or a lesson, and at least one seed");

    exit_status worst = STATUS_OK;
    exercise_list chosen = cli_select(c, &ids);
    if (copy)
        return record_references(c, &chosen, copy);
    for (size_t i = 0; i < chosen.count; i++) {
        if (i == 0 || chosen.items[i]->parent != chosen.items[i - 1]->parent)
            warn_of_indented_keys(&c->memory, chosen.items[i]->parent);
        const exercise *x = chosen.items[i];
        exit_status status =
            variant && !renews ? STATUS_OK : try_exercise(c, x, seed_count, renews != NULL);
        status = status == STATUS_OK ? try_variants(c, x, variant, seed_count) : status;
        worst = status > worst ? status : worst;
    }
    return worst;
}

exit_status command_new(cli *c, char **words)
{
    const char *program = NULL;
    const option options[] = {
        {"--port", "PROGRAM.c", "Make it the port of this whole C program", .value = &program},
        {0}};
    const syntax s = {
        "new", "LESSON/NAME [OPTION...]", .options = options,
        .about = "Adds a small exercise to the course, for you to make your own, and tries it. "
                 "LESSON is one that exists, or a new one such as 50-my-topic."};
    string_list ids = options_parse(c, &s, words), written = {0};
    if (ids.count != 1)
        cli_exit(STATUS_USAGE, "new takes one exercise, as in: warpup new 50-vectors/saxpy");
    cli_require_setup(c);
    if (strcmp(c->site.workspace, c->site.root) != 0 || c->site.is_installed)
        cli_exit(STATUS_USAGE,
                 "new works in a clone of the course, not in a workspace or an installation");

    cli_refuse(
        scaffold_exercise(&c->memory, &c->site, &c->lessons, program, &ids.items[0], &written));
    for (size_t i = 0; i < written.count; i++)
        terminal_print(stdout, STYLE_PLAIN, "Wrote %s\n", written.items[i]);
    cli_give_up(course_load(&c->memory, c->site.root, &c->lessons));
    const exercise *x = cli_select(c, &ids).items[0];
    exit_status status = try_exercise(c, x, program ? 1 : DEFAULT_SEED_COUNT, false);
    terminal_print(stdout, STYLE_PLAIN, "Make those files your own, then run: %s\n",
                   report_command(&c->report, "try", x));
    return status;
}
