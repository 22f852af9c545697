/* Tells from runs on the simulator which parts of the credit an answer has passed. */
#include "judge/score.h"

#include <string.h>

/* The records of one finding in a cache file. */
enum { KIND, FILE_NAME, MESSAGE, DETAIL, TOPIC, TRIAL, TRIAL_DETAIL, PRINTED };
enum { WRITER_WORDS = PRINTED + 1, WRITER_KERNEL, WRITER_FILE, NUMBERS, MEMBER_COUNT };

/* Returns the kind of the first finding that voids the results, or NULL. */
static const char *voiding_kind(const evidence *e)
{
    for (size_t i = 0; i < e->ran.report.finding_count; i++)
        if (kinds[e->ran.report.findings[i].kind].effect != EFFECT_FAILS)
            return kinds[e->ran.report.findings[i].kind].name;
    return NULL;
}

static bool ended_well(const evidence *e)
{
    return e->ran.process.status == 0 && !e->ran.process.timed_out && e->ran.report.ended &&
           !e->ran.report.stopped && e->finished_count == e->started_count;
}

static bool matches_so_far(const evidence *e, const records *verdicts)
{
    return ended_well(e) && records_count_trials(verdicts, RECORD_PASSED) == e->finished_count;
}

static bool reached_last_case(const evidence *e)
{
    return e->finished_count >= e->trial_count;
}

static bool has_device_work(pool *p, const exercise *x, const evidence *e)
{
    findings lack = {0};
    costs_judge_device_work(p, x, e, &lack);
    return lack.count == 0;
}

static const char *why_void(pool *p, const char *kind)
{
    return pool_format(p, "Results that match are luck while there is a finding of kind %s.", kind);
}

credit parts_after_first_run(pool *p, const exercise *x, const evidence *e, const records *verdicts,
                             const findings *found)
{
    if (found->count == 0)
        return (credit){.passed_count = PART_COUNT};
    bool matches = matches_so_far(e, verdicts);
    credit earned = {.results_are_lost = !matches || voiding_kind(e)};
    if (matches && voiding_kind(e))
        earned.obstacle = why_void(p, voiding_kind(e));
    if (exercise_uses_device(x) && (!reached_last_case(e) || !has_device_work(p, x, e)))
        return earned;
    earned.brings_inputs_to_host = costs_show_work_on_host(x, e);
    bool is_right_and_clean = matches && reached_last_case(e) && !e->ran.report.finding_count;
    earned.passed_count = is_right_and_clean ? PART_BUDGET : PART_RESULTS;
    return earned;
}

bool parts_need_second_run(const evidence *e, const records *verdicts, bool pays_for_device_work)
{
    if (!e->ran.report.finding_count || !ended_well(e))
        return false;
    return (matches_so_far(e, verdicts) && !voiding_kind(e)) ||
           (pays_for_device_work && !reached_last_case(e));
}

/* Returns why the results of a run through every case do not count, or NULL if they do. */
static const char *why_not_right(pool *p, const evidence *e, const records *verdicts)
{
    int passed_count = records_count_trials(verdicts, RECORD_PASSED);
    if (passed_count < e->trial_count)
        return pool_format(p,
                           "%s on a run that goes on past findings, with no zeros in fresh memory "
                           "or beyond a buffer. The case is %s.",
                           passed_count < e->finished_count ? WRONG_ON_SECOND_RUN
                                                            : "The program stops early",
                           evidence_title(e, passed_count));
    if (!ended_well(e))
        return "With every case run, the program does not end well.";
    return voiding_kind(e) ? why_void(p, voiding_kind(e)) : NULL;
}

credit parts_after_second_run(pool *p, const exercise *x, const evidence *e,
                              const records *verdicts, const credit *first)
{
    credit earned = {.obstacle =
                         first->results_are_lost ? first->obstacle : why_not_right(p, e, verdicts)};
    bool is_right = !first->results_are_lost && !earned.obstacle;
    if (exercise_uses_device(x) && !reached_last_case(e))
        earned.passed_count = first->passed_count;
    else if (!has_device_work(p, x, e))
        earned.obstacle = is_right ? "The results match, but kernels do too little of the work."
                                   : earned.obstacle;
    else
        earned.passed_count = is_right ? PART_CLEAN : PART_RESULTS;
    earned.brings_inputs_to_host = first->brings_inputs_to_host || costs_show_work_on_host(x, e);
    return earned;
}

bool parts_save(pool *p, const credit *earned, const findings *found, const char *path)
{
    records saved = {0};
    for (size_t i = 0; i < found->count + found->note_count; i++) {
        const finding *f = &found->items[i];
        const element_writer *w = &f->writer;
        const char *members[NUMBERS] = {
            kinds[f->kind].name, f->file,    f->message, f->detail, f->topic, f->trial,
            f->trial_detail,     f->printed, w->words,   w->kernel, w->file};
        for (int k = 0; k < NUMBERS; k++)
            records_add(p, &saved, RECORD_FINDING, 0, "", members[k],
                        members[k] ? strlen(members[k]) : 0);
        records_add(p, &saved, RECORD_FINDING, 0, "", f, sizeof *f);
    }
    // This comes last, so that a file that a power cut left short cannot read as a pass.
    const char *end =
        pool_format(p, "%d%d%d%s", earned->passed_count, earned->brings_inputs_to_host,
                    earned->step_count, earned->obstacle ? earned->obstacle : "");
    records_add(p, &saved, RECORD_FINISHED, 0, "", end, strlen(end));
    return records_save(&saved, path);
}

static finding loaded_finding(const record *r, finding_kind kind)
{
    const finding *numbers = r[NUMBERS].bytes; // Its pointers mean nothing now.
    finding f = {kind,
                 r[FILE_NAME].bytes,
                 numbers->line,
                 r[MESSAGE].bytes,
                 r[DETAIL].bytes,
                 r[TOPIC].bytes,
                 r[TRIAL].bytes,
                 r[TRIAL_DETAIL].bytes,
                 numbers->case_number,
                 r[PRINTED].bytes,
                 numbers->element,
                 .writer = numbers->writer};
    f.writer.words = r[WRITER_WORDS].size_bytes ? r[WRITER_WORDS].bytes : NULL;
    f.writer.kernel = r[WRITER_KERNEL].size_bytes ? r[WRITER_KERNEL].bytes : NULL;
    f.writer.file = r[WRITER_FILE].bytes;
    return f;
}

bool parts_load(pool *p, const char *path, credit *earned, findings *found)
{
    records saved = records_load(p, path);
    if (saved.count % MEMBER_COUNT != 1 || saved.items[saved.count - 1].kind != RECORD_FINISHED)
        return false;
    const char *end = saved.items[saved.count - 1].bytes;
    if (strspn(end, "0123456789") < 3 || end[0] > '0' + PART_COUNT)
        return false;
    findings list = {0};
    for (const record *r = saved.items; r < saved.items + saved.count - 1; r += MEMBER_COUNT) {
        finding_kind kind;
        if (!kind_named(r[KIND].bytes, &kind) || r[NUMBERS].size_bytes != sizeof(finding))
            return false;
        *findings_add(p, &list, kind, "") = loaded_finding(r, kind);
    }
    *found = list;
    *earned = (credit){.passed_count = end[0] - '0',
                       .brings_inputs_to_host = end[1] != '0',
                       .step_count = end[2] - '0',
                       .obstacle = end[3] ? end + 3 : NULL};
    return true;
}
