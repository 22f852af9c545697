#include <limits.h>
#include <string.h>

#include "cli/tracing.h"
#include "cli/variants.h"

typedef struct {
    exercise_list chosen;
    check_options how;
    report_format format;
    bool also_tries_gpu;
    bool is_overview; // Of a student's whole course, most of which may lie ahead.
    const char *trace_path;
} check_plan;

/* Returns NULL if no file is named and the workspace has none. */
static const assignment *read_assignment(cli *c, const char *path)
{
    cli_require_setup(c);
    if (!path)
        return c->site.assignment_file ? cli_assignment(c) : NULL;
    assignment *rules = pool_zeroed(&c->memory, 1, sizeof *rules);
    cli_refuse(assignment_load(&c->memory, &c->lessons, path, rules));
    return rules;
}

static void choose_case(check_plan *plan, const char *value)
{
    unsigned long long number = options_number("--case", value, 0);
    if (!number)
        cli_exit(STATUS_USAGE, "--case counts from 1");
    if (plan->chosen.count != 1)
        cli_exit(STATUS_USAGE, "--case needs the ID of one exercise");
    if (plan->format >= FORMAT_GRADESCOPE || plan->format == FORMAT_GITHUB ||
        plan->format == FORMAT_JUNIT)
        cli_exit(STATUS_USAGE,
                 "one case earns no score, so --case goes with --format text, json or gcc");
    plan->how.only_case = number < INT_MAX ? (int)number : INT_MAX;
    plan->how.may_remember = false;
}

static void require_case(cli *c, const verdict *v, int number)
{
    if (!v->cases.count || (size_t)number <= v->cases.count)
        return;
    const char *list = "";
    for (size_t i = 0; i < v->cases.count; i++)
        list = pool_format(&c->memory, "%s\n%4zu  %s", list, i + 1, v->cases.items[i]);
    cli_exit(STATUS_USAGE, "--case takes 1 to %zu for %s:%s", v->cases.count, v->subject->id, list);
}

static check_plan read_command_line(cli *c, char **words)
{
    const char *solutions = NULL, *starters = NULL, *from = NULL, *seed = NULL;
    const char *target = "auto", *format = "text", *timeout = NULL, *rules = NULL;
    const char *only_case = NULL, *trace = NULL, *student = NULL, *profile = NULL;
    const option options[] = {
        {"--solutions", NULL, "Check the reference solutions", .value = &solutions},
        {"--starters", NULL, "Check the untouched starters", .value = &starters},
        {"--from", "DIR", "Check the files in DIR, laid out like lessons/", .value = &from},
        {"--student", "NAME", STUDENT_HELP, .value = &student},
        {"--seed", "N", "Choose the cases and the order of threads (default 1)", .value = &seed},
        {"--case", "N", "Run only this case of one exercise, and show what it prints",
         .value = &only_case},
        {"--trace", "PAGE.html", TRACE_HELP " of the first failing case", .value = &trace},
        {"--profile", NULL, "Show where the time of the last case would go", .value = &profile},
        {"--backend", "sim|gpu|auto", "auto: the simulator, then any GPU", .value = &target},
        {"--assignment", "FILE", "Take the lessons and points from FILE", .value = &rules},
        {"--format", "FORMAT", REPORT_FORMAT_NAMES, .value = &format},
        {"--timeout", "SECONDS", "Stop a run after this long (default 60)", .value = &timeout},
        {0},
    };
    const syntax s = {"check", "[ID...] [OPTION...]",
                      "Checks the exercises that are named, or all of them. An ID is an exercise, "
                      "such as 05-aos-to-soa/struct-of-arrays, or a lesson, such as 05. With no "
                      "ID, only the first failure is shown in full, and untouched starters after "
                      "it are counted without being built.",
                      .options = options};
    string_list ids = options_parse(c, &s, words);

    check_plan plan = {.how.limits = CHECK_LIMITS, .format = options_format(c, format)};
    plan.how.seed = options_number("--seed", seed, 1);
    plan.how.limits.wall_seconds =
        options_number("--timeout", timeout, plan.how.limits.wall_seconds);
    plan.how.from = options_origin(c, solutions, starters, from);
    plan.how.rules = read_assignment(c, rules);
    plan.chosen = rules && !ids.count && plan.how.rules->lessons.count ? plan.how.rules->exercises
                                                                       : cli_select(c, &ids);
    if (rules && !ids.count && !plan.how.rules->lessons.count)
        plan.chosen = course_up_to_edition(&c->memory, &plan.chosen, plan.how.rules->edition);
    cli_take_variants(c, plan.how.rules, student, &plan.chosen);
    plan.how.student = student;
    plan.how.rules_file = student ? rules : NULL;
    if (plan.how.from.kind == ORIGIN_STUDENT)
        cli_require_workspace(c, &plan.chosen);
    bool gives_grade = plan.format >= FORMAT_GRADESCOPE;
    if (gives_grade && strcmp(target, "gpu") == 0)
        cli_exit(STATUS_USAGE, "--format %s gives a grade, and only the simulator scores", format);
    plan.how.target = options_backend(c, target);
    plan.how.may_remember = !plan.how.target.is_gpu; // Who asks for a card wants it to run.
    if (only_case)
        choose_case(&plan, only_case);
    plan.how.is_profiled = profile != NULL;
    if (profile && (plan.chosen.count != 1 || !exercise_uses_device(plan.chosen.items[0])))
        cli_exit(STATUS_USAGE, "--profile needs the ID of one exercise in CUDA");
    if (profile && (plan.how.target.is_gpu || plan.format > FORMAT_JSON))
        cli_exit(STATUS_USAGE, "--profile goes with the simulator, and with --format text or json");
    options_check_trace(c, plan.trace_path = trace, &plan.how.target);
    plan.is_overview =
        !ids.count && plan.format == FORMAT_TEXT && plan.how.from.kind == ORIGIN_STUDENT;
    plan.also_tries_gpu = strcmp(target, "auto") == 0 && plan.format <= FORMAT_JSON && !only_case;
    return plan;
}

/* A remembered verdict has no trace, so of many exercises the one that failed is checked again. */
static verdict check_one(cli *c, const check_plan *plan, const exercise *x, bool wants_trace)
{
    check_options traced = plan->how;
    traced.is_traced = true;
    traced.may_remember = false;
    if (wants_trace && plan->chosen.count == 1)
        return check_exercise(&c->memory, &c->site, x, &traced);
    verdict v = check_exercise(&c->memory, &c->site, x, &plan->how);
    return wants_trace && v.status == VERDICT_FAILED
               ? check_exercise(&c->memory, &c->site, x, &traced)
               : v;
}

static check_report check_all(cli *c, const check_plan *plan)
{
    const check_options *how = &plan->how;
    check_report report = report_pending(&c->memory, *how, &plan->chosen);
    bool is_brief = false, wants_trace = plan->trace_path && !how->target.is_gpu;
    size_t untouched_count = 0;
    for (size_t i = 0; i < plan->chosen.count; i++) {
        const exercise *x = plan->chosen.items[i];
        verdict *v = &report.verdicts[i];
        // Every starter fails, and minutes of compiling would add nothing to that.
        if (is_brief && progress_of(&c->memory, &c->site, x) == PROGRESS_TODO) {
            *v = (verdict){x, .status = VERDICT_FAILED, .max_score = v->max_score};
            untouched_count++;
            continue;
        }
        *v = check_one(c, plan, x, wants_trace);
        require_case(c, v, how->only_case);
        bool is_own = how->from.kind == ORIGIN_STUDENT && !how->target.is_gpu && !how->only_case;
        if (is_own && !how->student)
            cli_record_progress(c, v);
        cli_warn_of_other_variant(c, v);
        if (v->profile && plan->format == FORMAT_TEXT) {
            terminal_print(stdout, STYLE_PLAIN, "The case is %s.\n", v->profiled_case);
            profile_print(&c->report, stdout, v->profile);
            putchar('\n');
        }
        if (is_brief && v->status == VERDICT_FAILED)
            report_text_brief(stdout, v);
        else if (plan->format == FORMAT_TEXT)
            report_text_verdict(&c->report, stdout, how, v);
        if (is_own && plan->format == FORMAT_TEXT && v->status == VERDICT_PASSED &&
            !plan->is_overview)
            cli_print_debrief_path(c, x);
        if (wants_trace && (v->status == VERDICT_FAILED || plan->chosen.count == 1)) {
            trace_verdict(c, plan->format == FORMAT_TEXT ? stdout : stderr, plan->trace_path, v);
            wants_trace = false;
        }
        is_brief = is_brief || (plan->is_overview && v->status == VERDICT_FAILED);
    }
    if (wants_trace)
        cli_warn("no trace was written",
                 "nothing failed. To trace code that passes, name its exercise");
    if (untouched_count)
        printf("todo    %zu more exercise%s, not begun. To see why one fails, name it.\n",
               untouched_count, text_plural(untouched_count));
    if (plan->format == FORMAT_TEXT)
        report_text_summary(stdout, &report);
    return report;
}

exit_status command_check(cli *c, char **words)
{
    check_plan plan = read_command_line(c, words);
    check_report report = check_all(c, &plan), on_gpu = {0};
    // Only what passed goes to the card: an endless kernel could freeze the display.
    plan.chosen = (exercise_list){0};
    plan.how.is_profiled = false;
    for (const verdict *v = report.verdicts; v < report.verdicts + report.verdict_count; v++)
        if (plan.also_tries_gpu && v->status == VERDICT_PASSED && exercise_uses_device(v->subject))
            *POOL_PUSH(&c->memory, plan.chosen.items, plan.chosen.count) = v->subject;
    if (plan.chosen.count && gpu_find(&c->memory, &c->site, &plan.how.target) == NULL) {
        fputs(plan.format == FORMAT_TEXT ? "\n" : "", stdout);
        on_gpu = check_all(c, &plan);
        report.on_gpu = &on_gpu;
    }
    if (plan.format != FORMAT_TEXT)
        report_write(&c->report, stdout, plan.format, &report);
    if (report.verdict_count && report.verdicts[0].profile)
        sim_report_free(report.verdicts[0].profile);
    report_totals sum = report_add_up(&report);
    return sum.unjudged_count ? STATUS_BROKEN : sum.failed_count ? STATUS_FOUND : STATUS_OK;
}
