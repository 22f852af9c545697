#include "judge/check.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/sha256.h"
#include "findings/cells.h"
#include "judge/port.h"
#include "run/sandbox.h"
#include "run/tracing.h"

typedef enum {
    RUN_FIRST,
    RUN_FOR_CREDIT,
    RUN_FOR_WRITER,
    RUN_FOR_TRACE,
    RUN_FOR_PROFILE
} run_purpose;

/* One answer, with both programs built. */
typedef struct {
    pool *memory;
    const setup *site;
    const exercise *subject;
    const check_options *options;
    const char *judge, *program;
    verdict *outcome;
    bool needs_second_run;
    const char *faulty_blocks; // For a trace.
    const char *original;      // The program, for a port.
} attempt;

build_result check_build_host_program(pool *p, const setup *s, const lesson *l, const char *file,
                                      const char *const *libraries)
{
    build_request request = {.flags = lesson_flags(p, s, l)};
    const char *original = pool_format(p, "%s/original.c", l->folder);
    LIST_ADD(p, &request.own_sources, file, file_exists(original) ? original : NULL);
    list_add_all(p, &request.libraries, libraries);
    return build_program(p, s, &request);
}

static const char *run_judge(const attempt *a, const char *verb, const char *file,
                             const char *second_file)
{
    return evidence_run_judge(a->memory, a->judge, verb, a->options->seed, a->options->only_case,
                              file, second_file);
}

/* Returns NULL, or what is wrong with the verdicts. */
static const char *add_wrong_result(attempt *a, const evidence *e, const records *verdicts)
{
    // From the first trial that the simulator could not follow, results mean nothing.
    int count = e->finished_count < e->trial_count ? e->finished_count : e->trial_count;
    for (size_t i = 0; i < e->ran.report.finding_count; i++)
        if (e->ran.report.findings[i].kind == KIND_UNSUPPORTED && count >= e->started_count)
            count = e->started_count - 1;

    for (int trial = 0; trial < count; trial++) {
        const record *failure = records_find(verdicts, RECORD_FAILED, trial, "");
        if (failure) {
            const record *more = records_find(verdicts, RECORD_CASE_DETAIL, trial, "");
            finding *f =
                findings_add(a->memory, &a->outcome->found, KIND_WRONG_RESULT, failure->bytes);
            f->trial = evidence_title(e, trial);
            f->trial_detail = more ? more->bytes : "";
            const record *blamed = records_find(verdicts, RECORD_ELEMENT, trial, "");
            if (blamed && blamed->size_bytes == sizeof f->element)
                memcpy(&f->element, blamed->bytes, sizeof f->element);
            const record *cells = records_find(verdicts, RECORD_CELLS, trial, "");
            f->cells = cells && cells->size_bytes == sizeof(compared_cells) ? cells->bytes : NULL;
            return NULL;
        }
        if (!records_find(verdicts, RECORD_PASSED, trial, ""))
            return "the judge gave no verdict on a case";
    }
    return NULL;
}

/* Each test is worth the student's attention only once those before it have passed. */
static const char *add_findings(attempt *a, const evidence *e, const records *verdicts)
{
    findings *found = &a->outcome->found;
    evidence_add_findings(a->memory, e, verdicts, found);
    const char *trouble = add_wrong_result(a, e, verdicts);
    if (trouble || found->count || a->options->target.is_gpu)
        return trouble;
    if (a->options->only_case) // Who did the work is judged on the cases as a whole.
        return NULL;
    a->outcome->ends_small = exercise_uses_device(a->subject) && costs_last_trial_is_small(e);
    costs_judge_device_work(a->memory, a->subject, e, found);
    if (a->options->measured)
        return reference_take(a->memory, &e->ran.report, a->options->measured);
    trouble = found->count ? NULL : costs_judge_budgets(a->memory, a->subject, e, found);
    return trouble || found->count ? trouble
                                   : costs_note_off_topic(a->memory, a->subject, e, found);
}

/* The first finding that has a case gets what was printed in it. A crash has quoted that itself. */
static void add_cases(attempt *a, const evidence *e)
{
    verdict *v = a->outcome;
    int only_case = a->options->only_case;
    bool is_shown = false;
    for (finding *f = v->found.items; f < v->found.items + v->found.count; f++) {
        for (int trial = 0; trial < e->trial_count; trial++)
            f->case_number = f->trial == evidence_title(e, trial) ? trial + 1 : f->case_number;
        int shown_case = only_case ? only_case : f->case_number;
        if (shown_case && !is_shown && !strstr(f->detail, " printed:\n"))
            f->printed = evidence_printed(a->memory, e, shown_case - 1, v->file.copy);
        is_shown = is_shown || shown_case;
    }
    if (only_case && !is_shown)
        v->printed = evidence_printed(a->memory, e, only_case - 1, v->file.copy);
}

static bool pays_for_device_work(const attempt *a)
{
    return assignment_weight(a->options->rules, PART_DEVICE) > 0;
}

/* The findings come from a run that stops at the smallest case with any. Whether the results are
 * right all the same takes a second run, through every case. */
static const char *judge_run(attempt *a, const evidence *e, const trial_files *files,
                             bool is_second)
{
    pool *p = a->memory;
    const char *trouble = run_judge(a, "decide", files->results, files->verdicts);
    if (trouble)
        return trouble;
    records verdicts = records_load(p, files->verdicts);
    verdict *v = a->outcome;
    if (is_second) {
        v->credit = parts_after_second_run(p, a->subject, e, &verdicts, &v->credit);
        return NULL;
    }
    trouble = add_findings(a, e, &verdicts);
    add_cases(a, e);
    if (!trouble && !a->options->target.is_gpu && !a->options->only_case) {
        v->credit = parts_after_first_run(p, a->subject, e, &verdicts, &v->found);
        a->needs_second_run = parts_need_second_run(e, &verdicts, pays_for_device_work(a));
    }
    return trouble;
}

static bool tell_driver(const trial_files *files, record_kind order, int trial)
{
    FILE *cases = fopen(files->cases, "abe");
    bool written = cases && record_write(cases, &(record){order, trial, .name = ""});
    return cases && fclose(cases) == 0 && written;
}

static const char *skip_other_cases(attempt *a, const trial_files *files)
{
    evidence prepared = {.cases = records_load(a->memory, files->cases)};
    int count = records_count_trials(&prepared.cases, RECORD_TITLE);
    a->outcome->cases = (string_list){0};
    for (int trial = 0; trial < count; trial++) {
        LIST_ADD(a->memory, &a->outcome->cases, evidence_title(&prepared, trial));
        if (trial != a->options->only_case - 1 && !tell_driver(files, RECORD_SKIP, trial))
            return setup_cache_trouble(a->memory, a->site);
    }
    return a->options->only_case > count ? "there is no such case" : NULL;
}

static finding *blamed_finding(const verdict *v)
{
    for (size_t i = 0; i < v->found.count; i++)
        if (v->found.items[i].element.result_number)
            return &v->found.items[i];
    return NULL;
}

static void run_for_trace(attempt *a, const trial_files *files, run_request how)
{
    pool *p = a->memory;
    const findings *found = &a->outcome->found;
    evidence prepared = {.cases = records_load(p, files->cases)};
    int count = records_count_trials(&prepared.cases, RECORD_TITLE);
    int number = a->options->only_case ? a->options->only_case : count;
    for (const finding *f = found->items; f < found->items + found->count; f++)
        number = f->case_number && f->case_number < number ? f->case_number : number;
    tracing_prepare(p, &how, found, a->faulty_blocks, number);
    how.trace.source = a->outcome->file.copy;
    evidence e = evidence_gather(p, a->site, a->subject->parent, a->program, files, how);
    const char *title =
        pool_format(p, "case %d of %d: %s", number, count, evidence_title(&e, number - 1));
    a->outcome->trace = (case_trace){true, number, title, e.ran.trace};
    execution_free(&e.ran);
}

static void run_for_profile(attempt *a, const trial_files *files, run_request how)
{
    pool *p = a->memory;
    evidence prepared = {.cases = records_load(p, files->cases)};
    int count = records_count_trials(&prepared.cases, RECORD_TITLE), only = a->options->only_case;
    for (int trial = 0; trial < count - 1 && !only; trial++)
        tell_driver(files, RECORD_SKIP, trial);
    how.is_profiled = true;
    evidence e = evidence_gather(p, a->site, a->subject->parent, a->program, files, how);
    verdict_take_profile(p, a->outcome, &e.ran.report,
                         evidence_title(&e, (only ? only : count) - 1));
}

static const char *run_in(attempt *a, const trial_files *files, run_purpose purpose)
{
    const char *trouble = run_judge(a, "prepare", files->cases, NULL);
    if (!trouble && a->options->only_case)
        trouble = skip_other_cases(a, files);
    if (trouble)
        return trouble;
    if (purpose == RUN_FOR_CREDIT && !tell_driver(files, RECORD_GO_ON, 0))
        return setup_cache_trouble(a->memory, a->site);
    finding *blamed = purpose == RUN_FOR_WRITER ? blamed_finding(a->outcome) : NULL;
    run_request how = {.target = &a->options->target,
                       .seed = a->options->seed,
                       .limits = a->options->limits,
                       .samples_warp = a->options->samples_warp && purpose == RUN_FIRST,
                       .predicts = purpose == RUN_FIRST && !a->options->only_case &&
                                   exercise_has_budget(a->subject, budget_needs_model),
                       .watched = blamed ? &blamed->element : NULL};
    if (purpose == RUN_FOR_TRACE || purpose == RUN_FOR_PROFILE) {
        (purpose == RUN_FOR_TRACE ? run_for_trace : run_for_profile)(a, files, how);
        return NULL;
    }
    evidence e = evidence_gather(a->memory, a->site, a->subject->parent, a->program, files, how);
    e.yardstick = a->options->yardstick;
    if (purpose == RUN_FIRST)
        a->faulty_blocks = tracing_faulty_blocks(a->memory, &e.ran);
    if (purpose == RUN_FIRST)
        a->outcome->sample = warp_sample_choose(a->memory, &e);
    if (blamed) {
        blamed->writer = execution_writer(a->memory, &e.ran);
    } else {
        a->outcome->timed_out = a->outcome->timed_out || e.ran.process.timed_out;
        trouble =
            e.ran.trouble ? e.ran.trouble : judge_run(a, &e, files, purpose == RUN_FOR_CREDIT);
    }
    execution_free(&e.ran);
    return trouble;
}

/* Each run has a new folder, since the program may have left anything in the last. */
static const char *run(attempt *a, run_purpose purpose)
{
    const char *scratch = setup_scratch_folder(a->memory, a->site);
    if (!scratch)
        return setup_cache_trouble(a->memory, a->site);
    trial_files files = trial_files_in(a->memory, scratch);
    const char *trouble = run_in(a, &files, purpose);
    folder_remove(scratch);
    return trouble;
}

/* Names everything on which a verdict depends. */
static const char *verdict_path(const attempt *a)
{
    pool *p = a->memory;
    const check_options *o = a->options;
    string_list key = {0};
    LIST_ADD(p, &key, a->program, a->judge, a->subject->id, a->subject->parent->manifest,
             file_stamp(p, a->site->self), sandbox_name(a->site->confined),
             o->target.is_gpu ? o->target.device_name : file_stamp(p, a->site->simulator),
             pool_format(p, "%llu %llu %llu %d %d", o->seed, o->limits.instructions,
                         o->limits.host_seconds, pays_for_device_work(a), o->only_case),
             o->measured    ? "measured"
             : o->yardstick ? reference_text(p, o->yardstick)
                            : "",
             a->original);
    return pool_format(p, "%s/verdicts/%s", a->site->cache, sha256_of_strings(key.items).hex);
}

/* A busy machine can cause these, so they get another try next time. */
static bool may_be_bad_luck(const verdict *v)
{
    for (size_t i = 0; i < v->found.count; i++)
        if (v->found.items[i].kind == KIND_CRASH && v->found.items[i].line == 0)
            return true;
    return v->timed_out;
}

static const char *run_driver(attempt *a)
{
    verdict *v = a->outcome;
    const char *trouble = run(a, RUN_FIRST);
    if (!trouble && a->needs_second_run)
        trouble = run(a, RUN_FOR_CREDIT);
    // The verdict stands whatever becomes of this run.
    if (!trouble && blamed_finding(v) && !a->options->target.is_gpu &&
        exercise_uses_device(a->subject))
        run(a, RUN_FOR_WRITER);
    if (!trouble && a->options->is_traced && exercise_uses_device(a->subject))
        run(a, RUN_FOR_TRACE);
    return trouble;
}

static const char *reach_verdict(attempt *a)
{
    verdict *v = a->outcome;
    if (a->subject->kind == EXERCISE_PORT) {
        build_result original = port_build_original(a->memory, a->site, a->subject);
        if (original.status != STEP_DONE)
            return original.trouble;
        a->original = original.program;
    }
    const char *path = verdict_path(a);
    reference *measured = a->options->measured;
    if (measured ? reference_load(a->memory, path, measured) == NULL
                 : a->options->may_remember && parts_load(a->memory, path, &v->credit, &v->found))
        return NULL;

    const char *trouble = a->original
                              ? port_judge(a->memory, a->site, a->options,
                                           &(port_programs){a->judge, a->original, a->program}, v)
                              : run_driver(a);
    if (measured && !trouble && !v->found.count)
        reference_save(a->memory, measured, path);
    else if (!measured && !trouble && !may_be_bad_luck(v))
        parts_save(a->memory, &v->credit, &v->found, path);
    return trouble;
}

/* It comes after the verdict has been saved, whose notes must not depend on it. */
static void add_profile(attempt *a, const answer_program *program)
{
    verdict *v = a->outcome;
    if (a->original)
        port_profile(a->memory, a->site, a->options,
                     &(port_programs){a->judge, a->original, a->program}, v);
    else
        run(a, RUN_FOR_PROFILE);
    for (size_t i = 0; v->profile && i < v->profile->line_count; i++)
        v->profile->lines[i].file = (char *)answers_users_path(program, v->profile->lines[i].file);
    for (size_t i = 0; v->profile && i < v->profile->note_count; i++)
        v->profile->notes[i].file = (char *)answers_users_path(program, v->profile->notes[i].file);
    for (size_t i = 0; v->profile && i < v->profile->kernel_count; i++)
        v->profile->kernels[i].file =
            (char *)answers_users_path(program, v->profile->kernels[i].file);
}

/* All of a verdict but its score. */
static verdict judge_answer(pool *p, const setup *s, const exercise *x,
                            const check_options *options)
{
    string_list driver = {0};
    LIST_ADD(p, &driver, lesson_driver(p, s, x->parent, x->name));
    answer_program program = x->kind == EXERCISE_PORT
                                 ? port_build(p, s, &options->target, &options->from, x)
                                 : answers_build(p, s, &options->target, &options->from,
                                                 &(exercise_list){&x, 1}, &driver);
    verdict v = {x, program.answers[0], .found = program.built.errors,
                 .warnings = answers_restore_text(p, s, &program, program.built.warnings),
                 .trouble = program.built.trouble};
    if (program.built.status == STEP_DONE) {
        build_result judge = check_build_host_program(p, s, x->parent, exercise_judge(p, s, x),
                                                      (const char *[]){"judge", NULL});
        attempt a = {p, s, x, options, judge.program, program.built.program, .outcome = &v};
        v.trouble = judge.status == STEP_DONE ? reach_verdict(&a) : judge.trouble;
        if (options->is_profiled && !v.trouble && exercise_uses_device(x))
            add_profile(&a, &program);
    }
    answers_restore_paths(p, s, &program, &v.found);

    if (v.trouble || findings_only_unsupported(&v.found))
        v.status = VERDICT_ERROR;
    else
        v.status = v.found.count ? VERDICT_FAILED : VERDICT_PASSED;
    return v;
}

static verdict judge_courses_own(pool *p, const setup *s, const exercise *x, check_options how,
                                 origin_kind kind)
{
    how.from = (origin){.kind = kind};
    how.samples_warp = how.is_traced = how.is_profiled = false;
    how.may_remember = true;
    return judge_answer(p, s, x, &how);
}

static bool is_starter(pool *p, const setup *s, const verdict *v)
{
    return strcmp(v->file.hash, answer_hash(p, answer_path(p, s, FROM_STARTERS, v->subject))) == 0;
}

bool check_has_reference(pool *p, const setup *s, const exercise *x)
{
    return access(answer_path(p, s, FROM_SOLUTIONS, x), R_OK) == 0;
}

const reference *check_measure_reference(pool *p, const setup *s, const exercise *x,
                                         run_limits limits)
{
    if (x->parent->published)
        x = lesson_exercise(x->parent->published, x->name);
    reference *r = pool_zeroed(p, 1, sizeof *r);
    if (!check_has_reference(p, s, x)) {
        r->trouble = reference_load(p, reference_record_path(p, x), r);
        return r;
    }
    check_options how = {.seed = REFERENCE_SEED, .limits = limits, .measured = r};
    verdict v = judge_courses_own(p, s, x, how, ORIGIN_SOLUTIONS);
    if (v.status != VERDICT_PASSED)
        *r = (reference){.trouble = v.trouble ? v.trouble
                                              : pool_format(p, "it does not pass: %s",
                                                            v.found.items[0].message)};
    return r;
}

static bool has_wrong_result(const verdict *v)
{
    for (size_t i = 0; i < v->found.count; i++)
        if (v->found.items[i].kind == KIND_WRONG_RESULT)
            return true;
    return v->credit.obstacle && text_starts_with(v->credit.obstacle, WRONG_ON_SECOND_RUN);
}

/* A tolerance that is too tight fails right code at some seeds, and the student is not to blame. */
static void compare_with_reference(pool *p, const setup *s, const check_options *options,
                                   verdict *v)
{
    verdict reference = judge_courses_own(p, s, v->subject, *options, ORIGIN_SOLUTIONS);
    if (reference.status == VERDICT_PASSED)
        return;
    v->status = VERDICT_ERROR;
    v->trouble = pool_format(
        p, "the exercise is at fault: its reference solution does not pass with seed %llu: %s",
        options->seed, reference.trouble ? reference.trouble : reference.found.items[0].message);
    v->found = (findings){0};
}

/* At the same seed, a starter that was only re-commented gets exactly as far as the starter. */
static void compare_with_starter(pool *p, const setup *s, const check_options *options, verdict *v)
{
    bool is_untouched = is_starter(p, s, v);
    verdict starter =
        is_untouched ? *v : judge_courses_own(p, s, v->subject, *options, ORIGIN_STARTERS);

    // Partial credit that is measured against a starter that could not run would be a guess.
    const char *trouble = starter.trouble;
    if (!trouble && !*starter.file.hash)
        trouble = pool_format(p, "cannot read %s", starter.file.path);
    if (!trouble && !is_untouched && starter.timed_out &&
        starter.credit.passed_count < PART_CLEAN &&
        strcmp(v->subject->starter_fails, "no-progress") != 0)
        trouble = "it ran out of time";
    if (trouble) {
        v->status = VERDICT_ERROR;
        v->trouble = pool_format(
            p, "the starter, on which partial credit depends, could not be checked: %s", trouble);
        return;
    }
    v->credit.knows_starter = true;
    v->credit.starter_count = starter.credit.passed_count;
    // A starter that copies too much is known to be honest. An answer is not.
    if (v->credit.brings_inputs_to_host && v->credit.passed_count > v->credit.starter_count) {
        v->credit.passed_count = 0;
        v->credit.obstacle =
            "The inputs are brought to the host, so the work does not count as done on the device.";
    }
}

verdict check_exercise(pool *p, const setup *s, const exercise *x, const check_options *options)
{
    check_options with_yardstick = *options;
    if (!options->target.is_gpu && !options->only_case &&
        exercise_has_budget(x, budget_needs_reference))
        with_yardstick.yardstick = check_measure_reference(p, s, x, options->limits);
    options = &with_yardstick;
    verdict v = judge_answer(p, s, x, options);
    if (v.status == VERDICT_FAILED && has_wrong_result(&v) && !is_starter(p, s, &v) &&
        options->from.kind != ORIGIN_SOLUTIONS && check_has_reference(p, s, x))
        compare_with_reference(p, s, options, &v);
    if (options->target.is_gpu || options->only_case)
        return v;
    v.max_score = assignment_points(options->rules, x);
    if (v.status == VERDICT_FAILED && score_may_earn_part(options->rules, x, &v.credit))
        compare_with_starter(p, s, options, &v);
    if (v.status == VERDICT_ERROR)
        v.credit = (credit){0};
    v.score = score_points(options->rules, x, &v.credit);
    return v;
}
