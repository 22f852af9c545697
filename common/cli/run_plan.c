#include "cli/run_plan.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compile/headers.h"
#include "findings/suppressions.h"
#include "report/run_report.h"
#include "sim/report/settings.h"

void run_plan_empty_report(const run_plan *plan)
{
    const char *path = plan->report_path;
    if (!path)
        return;
    if (build_is_source(path) || text_ends_with(path, ".h") || text_ends_with(path, ".cuh"))
        cli_exit(STATUS_USAGE, "--report would overwrite the source file %s. Name a .json file.",
                 path);
    FILE *file = fopen(path, "ae");
    if (!file)
        cli_exit(STATUS_USAGE, "cannot write %s: %s", path, strerror(errno));
    if (file_exists(path) && ftruncate(fileno(file), 0) != 0)
        cli_exit(STATUS_USAGE, "cannot write %s: %s", path, strerror(errno));
    fclose(file);
}

/* The variables that steer a program built by warpup-nvcc are the defaults here. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* The simulator reads them again. Here a mistake shows before the build. */
static void read_suppressions(pool *p, const string_list *mutes, run_request *run)
{
    run->muted_kinds = mutes->count ? "" : variable(USER_ENV_MUTE);
    for (size_t i = 1; i < mutes->count; i += 2)
        run->muted_kinds = pool_format(p, "%s,%s", run->muted_kinds, mutes->items[i]);
    suppressions rules = {0};
    cli_refuse(run->muted_kinds ? suppressions_mute(p, &rules, run->muted_kinds) : NULL);
    cli_refuse(run->suppressions_path ? suppressions_read(p, &rules, run->suppressions_path)
                                      : NULL);
}

static const option *joined(pool *p, const option *first, const option *second)
{
    option *all = NULL;
    size_t count = 0;
    for (const option *o = first; o && o->name; o++)
        *POOL_PUSH(p, all, count) = *o;
    for (const option *o = second; o->name; o++)
        *POOL_PUSH(p, all, count) = *o;
    return all;
}

string_list run_plan_read(cli *c, syntax *s, char **words, run_plan *plan)
{
    const char *target = NULL, *timeout = NULL, *profile = NULL;
    const char *seed = variable(USER_ENV_SEED), *format = variable(USER_ENV_FORMAT);
    const char *instructions = variable(USER_ENV_INSTRUCTION_LIMIT);
    const char *host = variable(USER_ENV_HOST_LIMIT), *memory = variable(USER_ENV_DEVICE_MEMORY);
    const char *checks = variable(USER_ENV_CHECKS), *jobs = variable(USER_ENV_JOBS);
    string_list mutes = {0};
    plan->run.suppressions_path = variable(USER_ENV_SUPPRESSIONS);
    plan->run.card = variable(USER_ENV_CARD);
    const option options[] = {
        {"--report", "FILE", "Write findings and counts as JSON", .value = &plan->report_path},
        {"--trace", "PAGE.html", TRACE_HELP, .value = &plan->trace_path},
        {"--format", "text|gcc", "gcc: as editors and CI read errors", .value = &format},
        {"--mute", "KIND,...", "Suppress findings of these kinds, such as leak", .values = &mutes},
        {"--suppressions", "FILE", "Suppress the findings that FILE lists",
         .value = &plan->run.suppressions_path},
        {"--profile", NULL, "Show predicted times and counts, by kernel and line",
         .value = &profile},
        {"--card", "NAME|FILE", "Predict times for h100 (default), h200 or a card file",
         .value = &plan->run.card},
        {"--checks", "all|memory", "memory: only bounds and lifetimes, which is faster",
         .value = &checks},
        {"--jobs", "N", "Cores that run blocks, with the same report (default: all)",
         .value = &jobs},
        {"--backend", "sim|gpu|auto", "auto: the simulator", .value = &target},
        {"--seed", "N", "Choose the order of threads (default 1)", .value = &seed},
        {"--instruction-limit", "N", "Warp instructions with no block finishing; 0 for no limit",
         .value = &instructions},
        {"--host-limit", "SECONDS", "CPU time of host code with no launch; 0 for no limit",
         .value = &host},
        {"--device-memory", "GIB", "The memory of the card (default 16)", .value = &memory},
        {"--timeout", "SECONDS", "Stop the program after this long (default never)",
         .value = &timeout},
        {0},
    };
    s->options = joined(&c->memory, s->options, options);
    s->rest = &plan->program_arguments;
    s->keeps_unknown = true;
    string_list others = options_parse(c, s, words);
    plan->run.seed = options_number("--seed", seed, 1);
    plan->run.limits = (run_limits){
        options_number("--instruction-limit", instructions, SIM_DEFAULT_INSTRUCTION_LIMIT),
        options_number("--host-limit", host, SIM_DEFAULT_HOST_SECONDS),
        options_number("--timeout", timeout, 0)};
    plan->run.device_memory_gib =
        options_number("--device-memory", memory, SIM_DEFAULT_DEVICE_MEMORY_GIB);
    if (!plan->run.device_memory_gib || plan->run.device_memory_gib > SIM_MOST_DEVICE_MEMORY_GIB)
        cli_exit(STATUS_USAGE, "--device-memory takes 1 to %llu GiB", SIM_MOST_DEVICE_MEMORY_GIB);
    plan->run.job_count = options_number("--jobs", jobs, 0);
    plan->run.checks_only_memory = checks && strcmp(checks, "memory") == 0;
    if (checks && !plan->run.checks_only_memory && strcmp(checks, "all") != 0)
        cli_exit(STATUS_USAGE, "--checks takes all or memory, not '%s'", checks);
    c->report.imitates_gcc = format && strcmp(format, "gcc") == 0;
    if (format && !c->report.imitates_gcc && strcmp(format, "text") != 0)
        cli_exit(STATUS_USAGE, "--format takes text or gcc, not '%s'. For JSON, use --report.",
                 format);
    read_suppressions(&c->memory, &mutes, &plan->run);
    cli_refuse(plan->run.card ? card_load(&c->memory, plan->run.card, &(card){0}) : NULL);
    plan->run.predicts = plan->report_path != NULL;
    plan->run.omits_launches = !profile && !plan->report_path;
    LIST_ADD(&c->memory, &plan->run.foreign_paths,
             pool_format(&c->memory, "%s/include", c->site.common));
    plan->target = options_backend(c, target);
    plan->run.target = &plan->target;
    plan->run.is_profiled = profile != NULL;
    if (profile && plan->target.is_gpu)
        cli_exit(STATUS_USAGE, "--profile counts on the simulator. On a GPU, use Nsight Compute.");
    options_check_trace(c, plan->trace_path, &plan->target);
    return others;
}

build_result run_plan_build(cli *c, const build_request *request)
{
    build_result built = build_program(&c->memory, &c->site, request);
    while (built.errors.count && headers_fetch(&c->memory, &c->site, built.errors.items[0].message))
        built = build_program(&c->memory, &c->site, request);
    if (built.status == STEP_BROKEN)
        cli_exit(STATUS_BROKEN, "%s", built.trouble);
    terminal_print(stderr, STYLE_PLAIN, "%s", built.warnings);
    return built;
}

exit_status run_plan_conclude(cli *c, const run_plan *plan, const execution *ran,
                              const findings *found)
{
    run_report_print(&c->report, &plan->run, ran, found);
    if (plan->report_path &&
        !run_report_write(&c->report, plan->report_path, &plan->run, ran, found))
        cli_exit(STATUS_BROKEN, "cannot write %s: %s", plan->report_path, strerror(errno));
    if (found->count)
        return (exit_status)run_report_status(found);
    if (!ran || ran->process.status == 0)
        return STATUS_OK;
    fprintf(stderr, "warpup: the program exited with status %d\n", ran->process.status);
    return STATUS_FOUND;
}
