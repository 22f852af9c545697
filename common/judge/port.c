#include "judge/port.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "base/escape.h"
#include "base/files.h"
#include "findings/time_words.h"
#include "judge/printed.h"
#include "run/tracing.h"
#include "sim/report/settings.h"

enum { ORIGINAL_HOST_SECONDS = 20, SMALL_CASE_STEPS = 100000, FEW_ACCESSES = 64 };
enum { MINOR_SHARE_DIVISOR = 10 };

typedef struct {
    port_case now;
    records cases;
    int case_count;
    const check_options *options;
    const port_programs *programs;
    verdict *outcome;
    bool is_right;   // On every case so far.
    int shown_index; // Of the first case with a finding, or else of the latest.
    const char *faulty_blocks;
} judging;

static const char *title_of(const judging *j, int index)
{
    return evidence_title(&(evidence){.cases = j->cases}, index);
}

static run_request usual_request(const judging *j)
{
    return (run_request){.target = &j->options->target,
                         .seed = j->options->seed,
                         .limits = j->options->limits,
                         .port_mode = SIM_PORT_WHOLE};
}

static run_request judged_request(const judging *j)
{
    run_request how = usual_request(j);
    how.samples_warp = j->options->samples_warp;
    how.predicts = j->now.index == j->case_count - 1 && !j->options->only_case &&
                   exercise_has_budget(j->now.subject, budget_needs_model);
    return how;
}

/* The original runs only once the port has ended, so the port can find nothing to copy. */
static port_run run_original(const judging *j)
{
    pool *p = j->now.memory;
    port_case trusted = j->now;
    trusted.site = setup_unconfined(p, trusted.site);
    run_request how = {&(backend){0},
                       .limits = {.host_seconds = ORIGINAL_HOST_SECONDS,
                                  .wall_seconds = 10 * ORIGINAL_HOST_SECONDS},
                       .port_mode = SIM_PORT_WHOLE};
    port_run r = port_run_case(&trusted, j->programs->original, how);
    findings found = execution_findings(p, &r.ran);
    const char *fault = found.count ? found.items[0].message
                        : r.ran.process.status && j->now.index == j->case_count - 1
                            ? pool_format(p, "it exits with status %d", r.ran.process.status)
                            : NULL;
    if (fault && !r.ran.trouble)
        r.ran.trouble =
            pool_format(p, "the exercise is at fault: its original fails on the case '%s': %s\n%s",
                        title_of(j, j->now.index), fault, r.ran.process.output);
    return r;
}

/* After a finding that makes results luck, or cuts the run short, they need not be compared. */
static bool has_usable_results(const port_run *port)
{
    const sim_report *report = &port->ran.report;
    for (size_t i = 0; i < report->finding_count; i++)
        if (kinds[report->findings[i].kind].effect != EFFECT_FAILS)
            return false;
    return !report->stopped && !port->ran.process.signal && !port->ran.process.timed_out &&
           !port->ran.excess;
}

/* Returns whether it added a finding. */
static bool add_difference(const judging *j, const port_run *original, const port_run *port,
                           findings *list)
{
    pool *p = j->now.memory;
    int want = original->ran.process.status, got = port->ran.process.status;
    const char *words =
        want == got ? port_first_difference(&j->now, original, port)
                    : pool_format(p, "the program exited with status %d, and the original with %d",
                                  got, want);
    if (words)
        findings_add(p, list, got && !want ? KIND_CRASH : KIND_WRONG_RESULT, words);
    return words != NULL;
}

/* Not every machine can watch the host for its use of unwritten data, so no mark may depend on
 * that. A second run does it, and only to explain results that are known to be wrong. */
static void add_unwritten_cause(const judging *j, findings *list)
{
    pool *p = j->now.memory;
    run_request how = usual_request(j);
    how.port_mode = SIM_PORT_WATCHED;
    port_run again = port_run_case(&j->now, j->programs->port, how);
    findings seen = again.ran.trouble ? (findings){0} : execution_findings(p, &again.ran);
    if (seen.count && seen.items[0].kind == KIND_UNINITIALIZED) {
        finding difference = list->items[0];
        *findings_add(p, list, difference.kind, "") = difference;
        list->items[0] = seen.items[0];
    }
    port_run_free(&again);
}

static void show_case(judging *j, const findings *found, const port_run *port, bool is_right)
{
    pool *p = j->now.memory;
    verdict *v = j->outcome;
    j->shown_index = j->now.index;
    j->faulty_blocks = tracing_faulty_blocks(p, &port->ran);
    v->found = (findings){0};
    for (size_t i = 0; i < found->count + found->note_count; i++) {
        // Where the results are right, the case may have called for the NaN or infinity.
        if ((is_right && found->items[i].kind == KIND_NOT_A_NUMBER) ||
            found->items[i].kind == KIND_SLOW)
            continue;
        finding *f = findings_add(p, &v->found, found->items[i].kind, "");
        *f = found->items[i];
        f->trial = title_of(j, j->now.index);
        f->case_number = j->now.index + 1;
    }
    const char *line = port_command_line(&j->now);
    if (v->found.count && *line)
        v->found.items[0].trial_detail =
            pool_format(p, "It was run as: %s%s", j->now.subject->name, line);
    if (j->options->only_case)
        *(v->found.count ? &v->found.items[0].printed : &v->printed) = port_printed(p, port);
    else if (v->found.count)
        v->found.items[0].printed = printed_on_a_screen(p, port->ran.process.output);
}

static bool is_right_without_kernels(const judging *j, const port_run *original)
{
    run_request how = usual_request(j);
    how.port_mode = SIM_PORT_IDLE;
    port_run idle = port_run_case(&j->now, j->programs->port, how);
    bool is_right = !idle.ran.trouble && !port_first_difference(&j->now, original, &idle);
    port_run_free(&idle);
    return is_right;
}

static const char *why_not_on_device(const judging *j, const port_run *original,
                                     const port_run *port)
{
    pool *p = j->now.memory;
    const exercise *x = j->now.subject;
    const uint64_t *spent = port->spent.of;
    unsigned long long steps = spent[COUNTER_HOST_STEPS],
                       whole = original->spent.of[COUNTER_HOST_STEPS];
    unsigned long long accesses = spent[COUNTER_THREAD_ACCESSES],
                       serial = spent[COUNTER_SERIAL_ACCESSES];
    if (!port->ran.report.span_count || !port->ran.report.spans[0].ended || !steps)
        return "the simulator did not see the program end\nReturn from main, or call exit.";
    if (!spent[COUNTER_LAUNCHES])
        return "the results are right, but no kernel ran\nThe work must be done on the device. "
               "Begin with the loop that takes the time.";
    if (steps * 100 > whole * (unsigned long long)x->max_host_work)
        return pool_format(
            p,
            "the results are right, but the host took %llu steps, and the whole original takes "
            "%llu\n"
            "A port may leave it at most %d%% of that. Move the loop that takes the time to a "
            "kernel, and do not run the original beside it.",
            steps, whole, x->max_host_work);
    if (accesses >= FEW_ACCESSES && accesses < serial * (unsigned long long)x->min_threads)
        return pool_format(
            p,
            "the results are right, but one thread made %llu of the %llu memory accesses\nA single "
            "GPU "
            "thread is slower than the CPU. Spread the work over at least %d threads.",
            serial, accesses, x->min_threads);
    if (is_right_without_kernels(j, original))
        return "the results are right, but they stay right when the kernels do nothing\nWhat is "
               "printed must come from what the kernels computed.";
    return NULL;
}

/* No line stands for the host's steps, so the costliest line may be far from the real cause. */
static void add_hosts_share(pool *p, const port_run *port, finding *miss)
{
    uint64_t host_ns = port->spent.of[COUNTER_HOST_STEPS] * HOST_STEP_NS;
    if (host_ns * MINOR_SHARE_DIVISOR >= port->spent.of[COUNTER_OF_TIME])
        miss->detail = pool_format(p, "%s\nThe host's own loops take %s of the time.", miss->detail,
                                   time_in_words(p, (double)host_ns));
}

/* Each budget is a step. The first that is missed is the one to work on. */
static const char *judge_steps(judging *j, const port_run *original, const port_run *port)
{
    pool *p = j->now.memory;
    verdict *v = j->outcome;
    int whole = (int)MIN(original->spent.of[COUNTER_HOST_STEPS] * HOST_STEP_NS, INT_MAX);
    records_add(p, &j->cases, RECORD_INT, j->now.index, "original", &whole, sizeof whole);
    sim_span span = port->ran.report.spans[0];
    span.name = pool_format(p, "%d:program", j->now.index);
    span.spent = port->spent;
    evidence e = {.ran.report = {.spans = &span,
                                 .span_count = 1,
                                 .notes = port->ran.report.notes,
                                 .note_count = port->ran.report.note_count},
                  .yardstick = j->options->yardstick,
                  .cases = j->cases,
                  .trial_count = j->case_count};
    if (j->options->measured)
        return reference_take(p, &e.ran.report, j->options->measured);
    exercise step = *v->subject;
    step.budget_count = 1;
    for (; step.budgets < v->subject->budgets + v->subject->budget_count; step.budgets++) {
        const char *trouble = costs_judge_budgets(p, &step, &e, &v->found);
        if (v->found.count && step.budgets->counts[COUNTER_OF_TIME])
            add_hosts_share(p, port, v->found.items);
        if (trouble || v->found.count)
            return trouble;
        v->credit.step_count++;
    }
    return costs_note_off_topic(p, v->subject, &e, &v->found);
}

static const char *judge_work(judging *j, const port_run *original, const port_run *port)
{
    verdict *v = j->outcome;
    v->ends_small = original->spent.of[COUNTER_HOST_STEPS] < SMALL_CASE_STEPS;
    const char *reason = why_not_on_device(j, original, port);
    if (reason && !v->found.count)
        findings_add(j->now.memory, &v->found, KIND_NOT_ON_GPU, reason);
    else if (reason && j->is_right)
        v->credit.obstacle = "The results match, but kernels do too little of the work.";
    bool was_clean = !v->found.count;
    const char *trouble = was_clean ? judge_steps(j, original, port) : NULL;
    v->credit.passed_count = reason           ? PART_DEVICE
                             : !j->is_right   ? PART_RESULTS
                             : !was_clean     ? PART_CLEAN
                             : v->found.count ? PART_BUDGET
                                              : PART_COUNT;
    return trouble;
}

static const char *judge_runs(judging *j, const port_run *original, const port_run *port)
{
    pool *p = j->now.memory;
    verdict *v = j->outcome;
    findings found = execution_findings(p, &port->ran);
    bool is_usable = has_usable_results(port);
    bool is_right = is_usable && !add_difference(j, original, port, &found);
    if (is_usable && !is_right && found.count == 1 && !v->found.count && !j->options->target.is_gpu)
        add_unwritten_cause(j, &found);
    if (!v->found.count)
        show_case(j, &found, port, is_right);
    else if (j->is_right && !is_right)
        v->credit.obstacle = pool_format(p, "%s in a later case: %s.",
                                         is_usable ? WRONG_ON_SECOND_RUN : "The program fails",
                                         title_of(j, j->now.index));
    j->is_right = j->is_right && is_right;
    v->sample = warp_sample_choose(p, &(evidence){.ran = port->ran, .cases = j->cases});
    v->sample.trial = title_of(j, j->now.index);
    v->timed_out = v->timed_out || port->ran.process.timed_out;
    if (j->options->only_case && !j->options->target.is_gpu && is_right &&
        !port->spent.of[COUNTER_LAUNCHES])
        v->case_help = "No kernel ran in this case.\n";
    bool is_scored = !j->options->target.is_gpu && !j->options->only_case;
    return is_scored && is_usable && j->now.index == j->case_count - 1
               ? judge_work(j, original, port)
               : NULL;
}

static const char *judge_case(judging *j, int index)
{
    j->now.index = index;
    port_run port = port_run_case(&j->now, j->programs->port, judged_request(j));
    port_run original =
        port.ran.trouble ? (port_run){.ran.trouble = port.ran.trouble} : run_original(j);
    const char *trouble =
        original.ran.trouble ? original.ran.trouble : judge_runs(j, &original, &port);
    port_run_free(&original);
    port_run_free(&port);
    return trouble;
}

/* A finding that leaves the results right must not end the cases, since those earn points. */
static const char *judge_cases(judging *j)
{
    const char *trouble = NULL;
    int index = 0;
    for (; index < j->case_count && j->is_right && !trouble; index++)
        trouble = judge_case(j, index);
    bool pays = !j->options->target.is_gpu && assignment_weight(j->options->rules, PART_DEVICE) > 0;
    return !trouble && pays && index < j->case_count ? judge_case(j, j->case_count - 1) : trouble;
}

static const char *judge_only_case(judging *j)
{
    pool *p = j->now.memory;
    verdict *v = j->outcome;
    for (int i = 0; i < j->case_count; i++)
        LIST_ADD(p, &v->cases, title_of(j, i));
    if (j->options->only_case > j->case_count)
        return "there is no such case";
    const char *trouble = judge_case(j, j->options->only_case - 1);
    const char *folder =
        pool_format(p, "%s/.warpup/cases/%s", j->now.site->workspace, v->subject->id);
    if (!trouble && j->options->from.kind == ORIGIN_STUDENT && folder_make(folder) &&
        port_write_inputs(&j->now, folder))
        v->case_help = pool_format(p, "%sTo run it yourself, go to %s and give a program:%s",
                                   v->case_help ? v->case_help : "",
                                   escaped(p, escape_shell, path_from(folder, j->now.site->here)),
                                   port_command_line(&j->now));
    return trouble;
}

static void trace_shown_case(judging *j)
{
    pool *p = j->now.memory;
    verdict *v = j->outcome;
    run_request how = usual_request(j);
    tracing_prepare(p, &how, &v->found, j->faulty_blocks, 0);
    how.trace.source = v->file.copy;
    j->now.index = j->shown_index;
    port_run again = port_run_case(&j->now, j->programs->port, how);
    int number = j->shown_index + 1;
    v->trace = (case_trace){
        true, number,
        pool_format(p, "case %d of %d: %s", number, j->case_count, title_of(j, number - 1)),
        again.ran.trace};
    port_run_free(&again);
}

static const char *make_cases(const judging *j, unsigned long long seed, records *cases)
{
    pool *p = j->now.memory;
    const char *scratch = setup_scratch_folder(p, j->now.site);
    if (!scratch)
        return setup_cache_trouble(p, j->now.site);
    const char *path = trial_files_in(p, scratch).cases;
    const char *trouble = evidence_run_judge(p, j->programs->judge, "prepare", seed, 0, path, NULL);
    *cases = records_load(p, path);
    folder_remove(scratch);
    return trouble;
}

static bool has_fixed_inputs(const judging *j)
{
    records other;
    if (make_cases(j, j->options->seed + 1, &other))
        return false;
    for (const record *r = j->cases.items; r < j->cases.items + j->cases.count; r++) {
        const record *twin =
            r->kind == RECORD_FILE ? records_find(&other, r->kind, r->trial, r->name) : r;
        if (!twin || twin->size_bytes != r->size_bytes ||
            memcmp(twin->bytes, r->bytes, r->size_bytes) != 0)
            return false;
    }
    return true;
}

const char *port_judge(pool *p, const setup *s, const check_options *options,
                       const port_programs *programs, verdict *v)
{
    judging j = {{p, s, v->subject, .cases = &j.cases},
                 .options = options,
                 .programs = programs,
                 .outcome = v,
                 .is_right = true};
    const char *trouble = make_cases(&j, options->seed, &j.cases);
    if (trouble)
        return trouble;
    j.case_count = records_count_trials(&j.cases, RECORD_TITLE);
    v->has_fixed_inputs = options->from.kind == ORIGIN_STARTERS && has_fixed_inputs(&j);
    trouble = options->only_case ? judge_only_case(&j) : judge_cases(&j);
    if (!trouble && options->is_traced)
        trace_shown_case(&j);
    return trouble;
}

void port_profile(pool *p, const setup *s, const check_options *options,
                  const port_programs *programs, verdict *v)
{
    judging j = {{p, s, v->subject, .cases = &j.cases}, .options = options, .programs = programs};
    if (make_cases(&j, options->seed, &j.cases))
        return;
    j.now.index =
        (options->only_case ? options->only_case : records_count_trials(&j.cases, RECORD_TITLE)) -
        1;
    run_request how = usual_request(&j);
    how.is_profiled = true;
    port_run r = port_run_case(&j.now, programs->port, how);
    verdict_take_profile(p, v, &r.ran.report, title_of(&j, j.now.index));
    port_run_free(&r);
}
