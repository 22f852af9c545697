#include "judge/verdict.h"

const char *verdict_name(verdict_status status)
{
    return status == VERDICT_PASSED ? "passed" : status == VERDICT_FAILED ? "failed" : "error";
}

verdict verdict_pending(const exercise *x, const check_options *options)
{
    return (verdict){x,
                     .file = {.path = "", .hash = ""},
                     .status = VERDICT_ERROR,
                     .max_score = options->target.is_gpu || options->only_case
                                      ? 0
                                      : assignment_points(options->rules, x),
                     .warnings = "",
                     .is_pending = true};
}

void verdict_take_profile(pool *p, verdict *v, sim_report *report, const char *title)
{
    v->profile = pool_zeroed(p, 1, sizeof *v->profile);
    *v->profile = *report;
    *report = (sim_report){0};
    v->profiled_case = title;
    uint64_t *elapsed_ns = &v->profile->spent.of[COUNTER_ELAPSED_NS];
    *elapsed_ns = 0; // The driver's own work does not count.
    for (size_t i = 0; i < v->profile->span_count; i++)
        *elapsed_ns += v->profile->spans[i].spent.of[COUNTER_ELAPSED_NS];
    for (size_t i = 0; i < v->found.note_count; i++)
        if (v->found.items[v->found.count + i].kind == KIND_SLOW)
            return; // A missed budget has brought them.
    for (size_t i = 0; i < v->profile->note_count; i++)
        if (v->profile->notes[i].kind == KIND_SLOW)
            findings_add_simulated(p, &v->found, &v->profile->notes[i]);
}
