#include <string.h>

#include "base/alloc.h"
#include "cli/options.h"
#include "judge/port.h"
#include "sim/report/settings.h"

typedef struct {
    const lesson *subject;
    origin from;
    backend target;
    run_request run;
    bool as_json;
    const char *picture;
    string_list lesson_options; // Names without dashes, and values, in turn.
    const char *presenter;      // The lesson's demo.c, built.
} demo_plan;

/* The lesson decides which options exist, so it is found first. All but a few take a value. */
static const lesson *find_lesson(cli *c, char **words)
{
    static const char *const bare[] = {"--solutions", "--starters", "--help", "-h", "--"};
    const string_list bare_options = {(const char **)bare, COUNT_OF(bare)};
    while (*words && **words == '-')
        words += list_find(&bare_options, *words) >= 0 || strchr(*words, '=') || !words[1] ? 1 : 2;
    if (!*words)
        return NULL;
    const lesson *l = cli_select(c, &(string_list){(const char **)words, 1}).items[0]->parent;
    if (l->demo.uses.count == 0)
        cli_exit(STATUS_USAGE, "lesson %s has no demo", l->name);
    return l;
}

/* `values` gets one for each of the lesson's options. */
static option *with_lesson_options(pool *p, const option *common, size_t count,
                                   const demo_spec *demo, const char **values)
{
    option *all = pool_zeroed(p, demo->option_count + count + 1, sizeof(option));
    for (size_t i = 0; i < demo->option_count; i++) {
        const demo_option_spec *o = &demo->options[i];
        all[i] =
            (option){pool_format(p, "--%s", o->name), o->value_name, o->help, .value = &values[i]};
    }
    memcpy(all + demo->option_count, common, count * sizeof(option));
    return all;
}

static void pass_on(pool *p, demo_plan *plan, const char *name, const char *value)
{
    if (value)
        LIST_ADD(p, &plan->lesson_options, name, value);
}

static void read_command_line(cli *c, char **words, demo_plan *plan)
{
    pool *p = &c->memory;
    const char *solutions = NULL, *starters = NULL, *from = NULL, *input = NULL, *seed = NULL;
    const char *target = NULL, *format = NULL, *timeout = NULL, *sectors = NULL;
    const option common[] = {
        {"--input", "FILE", "Use this data, not generated data", .value = &input},
        {"--out", "PICTURE.svg", "Draw the result", .value = &plan->picture},
        {"--sectors", NULL, "Instead, show the sectors that one warp of an exercise touched",
         .value = &sectors},
        {"--solutions", NULL, "Run the reference solutions, not your files", .value = &solutions},
        {"--starters", NULL, "Run the untouched starters", .value = &starters},
        {"--from", "DIR", "Run the files in DIR, laid out like lessons/", .value = &from},
        {"--seed", "N", "Choose the generated data (default 1)", .value = &seed},
        {"--backend", "sim|gpu|auto", "auto: the simulator", .value = &target},
        {"--format", "text|json", "How to print the summary", .value = &format},
        {"--timeout", "SECONDS", "Stop the run after this long (default 600)", .value = &timeout},
    };
    plan->subject = find_lesson(c, words);
    const demo_spec *demo = plan->subject ? &plan->subject->demo : &(demo_spec){0};
    const char **values = pool_zeroed(p, demo->option_count, sizeof *values);
    const syntax s = {"demo", "LESSON [OPTION...]",
                      demo->about
                          ? demo->about
                          : "Runs a lesson's program with your code in it, prints a summary and "
                            "draws it. Name a lesson to see the options that it adds.",
                      .options = with_lesson_options(p, common, COUNT_OF(common), demo, values)};
    if (options_parse(c, &s, words).count != 1 || !plan->subject)
        cli_exit(STATUS_USAGE, "demo takes one lesson, as in: warpup demo 05");

    plan->as_json = options_want_json(format);
    plan->from = options_origin(c, solutions, starters, from);
    const exercise *first = plan->subject->exercises;
    if (plan->from.kind == ORIGIN_STUDENT)
        cli_require_workspace(c, &(exercise_list){&first, 1});
    options_check_picture(c, plan->picture);
    plan->run = (run_request){.target = &plan->target,
                              .seed = options_number("--seed", seed, 1),
                              .limits = {SIM_DEFAULT_INSTRUCTION_LIMIT, SIM_DEFAULT_HOST_SECONDS,
                                         options_number("--timeout", timeout, 600)}};
    plan->target = options_backend(c, target);
    pass_on(p, plan, "input", input);
    pass_on(p, plan, "out", plan->picture);
    pass_on(p, plan, "format", format);
    pass_on(p, plan, "backend", backend_name(&plan->target));
    for (size_t i = 0; i < demo->option_count; i++)
        pass_on(p, plan, demo->options[i].name, values[i]);
}

/* It shares our terminal, since its input may be a pipe and its summary is our output. */
static exit_status run_presenter(cli *c, const demo_plan *plan, const char *verb,
                                 const trial_files *files)
{
    pool *p = &c->memory;
    process_request request = {.interactive = true};
    LIST_ADD(p, &request.arguments, plan->presenter, verb, pool_format(p, "%llu", plan->run.seed),
             files->cases, files->results);
    list_add_all(p, &request.arguments, plan->lesson_options.items);
    int status = process_run(p, &request).status;
    if (status <= STATUS_BROKEN)
        return (exit_status)status;
    fprintf(stderr, "warpup: the lesson's demo failed with status %d\n", status);
    return STATUS_BROKEN;
}

static answer_program build_driver(cli *c, const demo_plan *plan)
{
    pool *p = &c->memory;
    const lesson *l = plan->subject;
    exercise_list used = {0};
    for (size_t i = 0; i < l->demo.uses.count; i++)
        *POOL_PUSH(p, used.items, used.count) = lesson_exercise(l, l->demo.uses.items[i]);
    const char *driver = lesson_driver(p, &c->site, l, "demo");
    string_list own = {0};
    LIST_ADD(p, &own,
             file_exists(driver) ? driver : lesson_driver(p, &c->site, l, l->demo.uses.items[0]));
    for (size_t i = 0; i < l->demo.links.count; i++)
        LIST_ADD(p, &own, lesson_link(p, &c->site, l->demo.links.items[i]));
    return answers_build(p, &c->site, &plan->target, &plan->from, &used, &own);
}

static exit_status report_findings(cli *c, const demo_plan *plan, findings *found)
{
    for (size_t i = 0; i < found->count + found->note_count; i++)
        found->items[i].trial = ""; // A demo has only the one.
    report_text_findings(&c->report, stderr, found);
    if (plan->from.kind == ORIGIN_STUDENT)
        fprintf(stderr, "\nThe demo runs your code.%s\n",
                workspace_solution(&c->memory, &c->site, plan->subject->exercises)
                    ? " To see it work first, add --solutions."
                    : "");
    if (plan->as_json) {
        json j = {0};
        json_open(&j, NULL, '{');
        json_string(&j, "backend", backend_name(&plan->target));
        report_json_findings(&c->report, &j, found, c->site.workspace);
        json_finish(&j, stdout);
    }
    return findings_only_unsupported(found) ? STATUS_BROKEN : STATUS_FOUND;
}

static exit_status run_driver(cli *c, const demo_plan *plan, const trial_files *files)
{
    pool *p = &c->memory;
    const exercise *first = lesson_exercise(plan->subject, plan->subject->demo.uses.items[0]);
    bool is_port = first->kind == EXERCISE_PORT;
    answer_program program = is_port ? port_build(p, &c->site, &plan->target, &plan->from, first)
                                     : build_driver(c, plan);
    findings found = program.built.errors;
    const char *trouble = program.built.trouble;
    if (program.built.status == STEP_DONE && is_port) {
        trouble =
            port_demonstrate(p, &c->site, first, program.built.program, files, plan->run, &found);
    } else if (program.built.status == STEP_DONE) {
        evidence e =
            evidence_gather(p, &c->site, plan->subject, program.built.program, files, plan->run);
        trouble = e.ran.trouble;
        evidence_add_findings(p, &e, &(records){0}, &found);
        execution_free(&e.ran);
    }
    if (trouble) {
        terminal_print(stderr, STYLE_PLAIN, "warpup: %s\n", trouble);
        return STATUS_BROKEN;
    }
    answers_restore_paths(p, &c->site, &program, &found);
    return found.count ? report_findings(c, plan, &found) : STATUS_OK;
}

exit_status command_demo(cli *c, char **words)
{
    for (char **word = words; *word; word++)
        if (strcmp(*word, "--sectors") == 0)
            return command_sectors(c, words);

    pool *p = &c->memory;
    demo_plan plan = {0};
    read_command_line(c, words, &plan);
    build_result presenter = check_build_host_program(
        p, &c->site, plan.subject, pool_format(p, "%s/harness/demo.c", plan.subject->folder),
        (const char *[]){"present", "demo", NULL});
    if (presenter.status != STEP_DONE)
        cli_exit(STATUS_BROKEN, "%s", presenter.trouble);
    plan.presenter = presenter.program;
    const char *scratch = cli_scratch_folder(c);

    trial_files files = trial_files_in(p, scratch);
    exit_status status = run_presenter(c, &plan, "prepare", &files);
    if (status == STATUS_OK)
        status = run_driver(c, &plan, &files);
    if (status == STATUS_OK)
        status = run_presenter(c, &plan, "present", &files);
    folder_remove(scratch);
    if (status == STATUS_OK && !plan.as_json)
        cli_print_picture_path(plan.picture);
    return status;
}
