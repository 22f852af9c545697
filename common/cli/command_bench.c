#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/plan.h"
#include "cards/card.h"
#include "cli/options.h"
#include "machine/free_memory.h"

/* At the size for counting, every version would take little more than its launches. */
enum { PREDICTED_SIZE_FACTOR = 256 };
enum { SIMULATED_SIZE_LIMIT = 1 << 20, RECORD_LIMIT_BYTES = 1 << 22 };

typedef struct {
    bench_list chosen;
    origin from;
    backend target;
    const char *no_gpu;
    const char *card, *card_name;     // NULL unless times are predicted.
    double scale, size, memory_bytes; // The last two are 0 unless they were given.
    const char *saved_run, *chart;
    bool as_json;
} bench_options;

static bench_list choose_benchmarks(cli *c, const string_list *ids)
{
    string_list plain_ids = cli_plain_ids(c, ids);
    bench_list all = {0}, chosen;
    for (size_t i = 0; i < c->lessons.lesson_count; i++)
        cli_give_up(bench_spec_load(&c->memory, &c->lessons.lessons[i], &all));
    cli_refuse(bench_select(&c->memory, &c->lessons, &all, &plain_ids, &chosen));
    return chosen;
}

static void keep_workspace_lessons(cli *c, bench_list *chosen)
{
    exercise_list set = cli_exercises(c);
    size_t kept_count = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        bool is_set = false;
        for (size_t k = 0; k < set.count; k++)
            is_set = is_set || set.items[k]->parent == chosen->items[i].parent;
        if (is_set)
            chosen->items[kept_count++] = chosen->items[i];
    }
    chosen->count = kept_count;
    if (kept_count == 0)
        cli_exit(STATUS_USAGE, "none of these lessons has a benchmark");
}

static double read_positive(const char *name, const char *value)
{
    double number = (double)options_number(name, value, 0);
    if (value && number == 0)
        cli_exit(STATUS_USAGE, "%s must be at least 1", name);
    return number;
}

static bool is_simulated(const bench_options *plan, const bench_spec *b)
{
    return !plan->target.is_gpu && b->device_bytes > 0;
}

static int size_for(const bench_options *plan, const bench_spec *b)
{
    if (plan->size > b->size)
        cli_exit(STATUS_USAGE, "--size can be at most %d for %s", b->size, b->id);
    if (plan->size > SIMULATED_SIZE_LIMIT && is_simulated(plan, b))
        cli_exit(STATUS_USAGE, "--size can be at most %d on the simulator", SIMULATED_SIZE_LIMIT);
    if (plan->size > 0)
        return (int)plan->size;
    double usual = fmin((double)b->small_size * PREDICTED_SIZE_FACTOR, SIMULATED_SIZE_LIMIT);
    double simulated =
        !plan->card ? b->small_size : fmin(b->predicted_size ? b->predicted_size : usual, b->size);
    return (int)fmax(1, plan->scale * (is_simulated(plan, b) ? simulated : b->size));
}

static void choose_backend(cli *c, const char *target, bench_options *plan)
{
    plan->target = options_backend(c, target);
    bool is_asked = target && strcmp(target, "sim") == 0;
    if (plan->card && plan->target.is_gpu)
        cli_exit(STATUS_USAGE,
                 "--card predicts on the simulator, so it does not go with --backend gpu");
    if (is_asked || plan->card)
        plan->no_gpu = is_asked ? "--backend sim was given" : "--card was given";
    else if (!plan->target.is_gpu && (plan->no_gpu = gpu_find(&c->memory, &c->site, &plan->target)))
        plan->card = CARD_DEFAULT;
    card chosen = {0};
    cli_refuse(plan->card ? card_load(&c->memory, plan->card, &chosen) : NULL);
    plan->card_name = chosen.name;
    if (plan->card && !card_is_shipped(plan->card)) // The runner has a folder of its own.
        plan->card = path_resolve(&c->memory, plan->card);
}

static bench_options read_command_line(cli *c, char **words)
{
    const char *solutions = NULL, *from = NULL, *scale = NULL, *size = NULL, *memory = NULL;
    const char *target = NULL, *format = NULL;
    bench_options plan = {0};
    const option options[] = {
        {"--solutions", NULL, "Run only the course's own versions", .value = &solutions},
        {"--from", "DIR", "Take your files from DIR, laid out like lessons/", .value = &from},
        {"--scale", "F", "Use this fraction of each size, such as 0.1", .value = &scale},
        {"--size", "N", "Use this many elements", .value = &size},
        {"--memory", "MIB", "Shrink sizes to fit this much of the card", .value = &memory},
        {"--backend", "sim|gpu|auto", "auto: a GPU if there is one", .value = &target},
        {"--card", "NAME|FILE", "Predict times for this card, even with a GPU",
         .value = &plan.card},
        {"--format", "text|json", "How to print", .value = &format},
        {"--out", "CHART.svg", "Also draw a chart", .value = &plan.chart},
        {"--show", "RUN.json", "Run nothing, and show a saved run", .value = &plan.saved_run},
        {0},
    };
    const syntax s = {"bench", "[ID...] [OPTION...]",
                      "Checks and then times each lesson's versions: the C original, the reference "
                      "solutions, the libraries' and, once they pass their checks, yours. An ID is "
                      "a lesson, such as 05, or a benchmark, such as 05/update. With no GPU, it "
                      "shows predicted times and the simulator's counts.",
                      .options = options};
    string_list ids = options_parse(c, &s, words);
    if (scale && size)
        cli_exit(STATUS_USAGE, "give only one of --scale and --size");
    if (solutions && from)
        cli_exit(STATUS_USAGE, "give only one of --solutions and --from");
    if (plan.saved_run && (solutions || from || scale || size || memory || target || plan.card))
        cli_exit(STATUS_USAGE, "--show runs nothing, so it takes only IDs, --format and --out");

    plan.as_json = options_want_json(format);
    char *end = NULL;
    plan.scale = scale ? strtod(scale, &end) : 1;
    if (scale && (*end || !(plan.scale > 0 && plan.scale <= 1)))
        cli_exit(STATUS_USAGE, "--scale takes a number above 0 and at most 1, not '%s'", scale);
    plan.size = read_positive("--size", size);
    plan.memory_bytes = read_positive("--memory", memory) * (1 << 20);
    options_check_picture(c, plan.chart);
    if (ids.count || !plan.saved_run)
        plan.chosen = choose_benchmarks(c, &ids);
    if (plan.saved_run)
        return plan;
    plan.from = options_origin(c, solutions, NULL, from);
    if (solutions) // Also where they are a workspace's own, they are not the student's work.
        plan.from.kind = ORIGIN_SOLUTIONS;
    if (!ids.count)
        keep_workspace_lessons(c, &plan.chosen);
    choose_backend(c, target, &plan);
    return plan;
}

static bench_report run_benchmarks(cli *c, const bench_options *plan)
{
    pool *p = &c->memory;
    size_t count = plan->chosen.count;
    int *sizes = pool_zeroed(p, count + 1, sizeof *sizes);
    for (size_t i = 0; i < count; i++)
        sizes[i] = size_for(plan, &plan->chosen.items[i]);
    const char *processor = system_file_value("/proc/cpuinfo", "model name");
    bench_report report = {plan->target.device_name, plan->no_gpu, plan->card_name,
                           pool_format(p, "%s", processor ? processor : "an unknown processor"),
                           .nvcc_version = c->site.nvcc_version};
    if (!plan->as_json)
        bench_print_heading(p, stdout, &report);
    fflush(stdout);

    // All is built before anything is timed, so that no compiler competes for the host.
    bench_plan *plans = bench_plan_all(p, &c->site, &plan->target, &plan->from, &plan->chosen);
    bench_build_all(p, &c->site, &plan->target, plans, count);
    for (size_t i = 0; i < count; i++) {
        measure_options options = {plan->target, sizes[i], plan->memory_bytes, plan->card};
        bench_result result = bench_measure(p, &c->site, &plans[i], &options);
        *POOL_PUSH(p, report.benchmarks, report.benchmark_count) = result;
        if (!plan->as_json)
            bench_print_table(p, stdout, &result);
    }
    return report;
}

static bench_report show_saved_run(cli *c, const bench_options *plan)
{
    pool *p = &c->memory;
    const char *contents = file_read(p, plan->saved_run, RECORD_LIMIT_BYTES, NULL);
    bench_report report = {0};
    const char *mistake = contents ? bench_read_json(p, contents, &report) : strerror(errno);
    if (mistake)
        cli_exit(STATUS_USAGE, "cannot show %s: %s", plan->saved_run, mistake);

    size_t kept_count = 0;
    for (size_t i = 0; i < report.benchmark_count; i++) {
        bool is_kept = plan->chosen.count == 0;
        for (size_t k = 0; k < plan->chosen.count; k++)
            is_kept = is_kept || strcmp(plan->chosen.items[k].id, report.benchmarks[i].id) == 0;
        if (is_kept)
            report.benchmarks[kept_count++] = report.benchmarks[i];
    }
    if (kept_count == 0)
        cli_exit(STATUS_USAGE, "%s holds no such benchmark", plan->saved_run);
    report.benchmark_count = kept_count;
    if (!plan->as_json) {
        bench_print_heading(p, stdout, &report);
        for (size_t i = 0; i < kept_count; i++)
            bench_print_table(p, stdout, &report.benchmarks[i]);
    }
    return report;
}

/* A missed target is no failure: targets are set for one card. */
static exit_status status_of(const bench_report *report)
{
    exit_status status = STATUS_OK;
    for (size_t i = 0; i < report->benchmark_count; i++) {
        const bench_result *b = &report->benchmarks[i];
        if (b->trouble)
            return STATUS_BROKEN;
        for (size_t k = 0; k < b->version_count; k++)
            if (b->versions[k].status == OUTCOME_WRONG || b->versions[k].status == OUTCOME_FAILED)
                status = STATUS_FOUND;
    }
    return status;
}

exit_status command_bench(cli *c, char **words)
{
    bench_options plan = read_command_line(c, words);
    bench_report report = plan.saved_run ? show_saved_run(c, &plan) : run_benchmarks(c, &plan);
    if (plan.as_json)
        bench_print_json(stdout, &report);
    if (plan.chart && !bench_draw_chart(&c->memory, &report, plan.chart))
        cli_exit(STATUS_USAGE, "cannot write %s: %s", plan.chart, strerror(errno));
    return status_of(&report);
}
