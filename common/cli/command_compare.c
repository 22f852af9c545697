#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/tracing.h"
#include "comparison/compare.h"

/* The original or the port. */
typedef struct {
    const char *name;    // As it was given.
    const char *program; // Once it is built.
} operand;

static double read_tolerance(const char *value)
{
    char *end;
    double tolerance = value ? strtod(value, &end) : -1;
    if (value && (*end || !(tolerance >= 0) || isinf(tolerance)))
        cli_exit(STATUS_USAGE, "--tolerance takes a relative difference, such as 1e-3, not '%s'",
                 value);
    return tolerance;
}

/* The first two files are the original and the port. Returns the other words, which are nvcc's. */
static string_list take_operands(cli *c, const syntax *s, const string_list *words, operand *both)
{
    nvcc_line line = nvcc_read(&c->memory, words->items);
    string_list others = line.target_words;
    size_t count = 0;
    for (const nvcc_argument *a = line.arguments; a < line.arguments + line.argument_count; a++) {
        const nvcc_argument *before = a > line.arguments ? a - 1 : &(nvcc_argument){0};
        bool may_be_value = before->name && !before->value && !strchr(before->name, '=');
        if (!a->name && count < 2 &&
            (!may_be_value || build_is_source(a->value) || file_exists(a->value)))
            both[count++].name = a->value;
        else
            nvcc_add_argument(&c->memory, &others, a);
    }
    if (count < 2)
        cli_exit(STATUS_USAGE, "%s needs two files, as in: warpup compare original.c port.cu",
                 s->name);
    return others;
}

static void find_program(cli *c, operand *o, const char *report_path)
{
    const char *path = path_resolve(&c->memory, o->name);
    if (!path)
        cli_exit(STATUS_USAGE, "cannot read %s: %s", o->name, strerror(errno));
    const char *report = report_path ? path_resolve(&c->memory, report_path) : NULL;
    if (report && strcmp(report, path) == 0)
        cli_exit(STATUS_USAGE, "--report would overwrite %s. Name a .json file.", o->name);
    if (build_is_source(o->name))
        return;
    if (!file_exists(path) || access(path, X_OK) != 0)
        cli_exit(STATUS_USAGE, "%s is neither a .c, .cpp or .cu file nor a program", o->name);
    o->program = path;
}

static build_request plan_build(cli *c, const syntax *s, const char *source,
                                const string_list *options)
{
    string_list words = {0};
    LIST_ADD(&c->memory, &words, source);
    list_add_all(&c->memory, &words, options->items);
    return build_options_read(c, s, &words);
}

/* Further files belong to the port. C is built by gcc alone, so it needs no card. */
static build_request plan_original(cli *c, const syntax *s, const char *source,
                                   const string_list *options, const backend *target)
{
    build_request request = plan_build(c, s, source, options);
    request.user_sources.items[request.user_sources.count = 1] = NULL;
    request.link_inputs = (string_list){0};
    if (text_ends_with(source, ".c"))
        return (build_request){.user_sources = request.user_sources, .flags = request.flags};
    request.target = target;
    return request;
}

static string_list command_of(cli *c, const operand *o, const run_plan *plan)
{
    string_list words = {0};
    LIST_ADD(&c->memory, &words, o->program);
    list_add_all(&c->memory, &words, plan->program_arguments.items);
    return words;
}

/* nvcc takes one dash or two, and the value after a sign or as the next word. The last counts. */
static bool forbids_fusing(pool *p, const string_list *flags)
{
    bool forbids = false;
    for (const char **word = flags->items; word && *word; word++) {
        const char *name = *word + strspn(*word, "-");
        if (strcmp(name, "fmad") == 0 && word[1])
            name = pool_format(p, "fmad=%s", word[1]);
        if (text_starts_with(name, "fmad="))
            forbids = strcmp(name, "fmad=false") == 0;
    }
    return forbids;
}

static exit_status compare_built(cli *c, run_plan *plan, const operand *both, double tolerance)
{
    pool *p = &c->memory;
    plan->run.scratch = cli_scratch_folder(c);
    plan->run.arguments = command_of(c, &both[1], plan);
    compare_request request = {command_of(c, &both[0], plan), plan->run, tolerance,
                               forbids_fusing(p, &plan->build.nvcc_flags)};
    compare_result result = compare_programs(p, &c->site, &request);
    if (result.ran.trouble || result.refusal || !plan->trace_path)
        folder_remove(plan->run.scratch);
    cli_give_up(result.ran.trouble);
    cli_refuse(result.refusal);

    const process_result *ended = &result.ran.process;
    if (!plan->target.is_gpu && !result.ran.report.ended && !ended->signal && !ended->timed_out)
        terminal_print(stderr, STYLE_PLAIN,
                       "warpup: note: %s did not run on the simulator, so it was not checked and "
                       "no writer is known. Build it with warpup-nvcc.\n",
                       both[1].name);
    for (finding *f = result.found.items; f < result.found.items + result.found.count; f++)
        f->file = *f->file ? f->file : path_resolve(p, both[1].name);
    exit_status status = run_plan_conclude(c, plan, &result.ran, &result.found);
    fputs(*result.agreement && result.found.count + result.found.note_count ? "\n" : "", stderr);
    terminal_print_lines(result.found.count ? stderr : stdout, 0, result.agreement);
    trace_program(c, plan, path_name(both[1].name), &result.ran, &result.found);
    execution_free(&result.ran);
    return status;
}

exit_status command_compare(cli *c, char **words)
{
    const char *tolerance_text = NULL;
    const option options[] = {
        {"--tolerance", "R", "The relative difference to allow (default: what rounding explains)",
         .value = &tolerance_text},
        {0},
    };
    syntax s = {
        "compare", "ORIGINAL PORT [OPTION...] [NVCC-OPTION...] [-- ARGUMENT...]",
        "Runs a program beside its port, and names the first element at which they differ and "
        "the thread that wrote it. Each is a source file or a built program. It compares "
        "what WARPUP_CHECKPOINT marks, and then what they print. Both get the arguments, "
        "stdin, and -D and -I.",
        .options = options};
    run_plan plan = {0};
    operand both[2] = {0};
    string_list others = run_plan_read(c, &s, words, &plan);
    double tolerance = read_tolerance(tolerance_text);
    others = take_operands(c, &s, &others, both);
    cli_require_setup(c);
    find_program(c, &both[0], plan.report_path);
    find_program(c, &both[1], plan.report_path);
    if (both[0].program && both[1].program && others.count) {
        if (text_starts_with(others.items[0], "--"))
            options_refuse(&c->memory, &s, others.items[0]);
        cli_exit(STATUS_USAGE,
                 "both programs are built already, so %s has no use. Their arguments go after --.",
                 others.items[0]);
    }

    build_request builds[2] = {0};
    if (!both[0].program)
        builds[0] = plan_original(c, &s, both[0].name, &others, &plan.target);
    if (!both[1].program)
        builds[1] = plan_build(c, &s, both[1].name, &others);
    builds[1].target = &plan.target;
    plan.build = builds[1];
    run_plan_empty_report(&plan);
    for (int i = 0; i < 2; i++) {
        build_result built = both[i].program ? (build_result){STEP_DONE, .program = both[i].program}
                                             : run_plan_build(c, &builds[i]);
        if (built.status == STEP_REJECTED)
            return run_plan_conclude(c, &plan, NULL, &built.errors);
        both[i].program = built.program;
    }
    return compare_built(c, &plan, both, tolerance);
}
