#include "bench/results.h"

#include <math.h>
#include <string.h>

const char *const outcome_names[] = {"timed", "counted", "skipped", "wrong", "failed"};

void version_clear(version_result *v, outcome status, const char *reason)
{
    *v = (version_result){v->name, v->title, v->role, v->on_host, status, .reason = reason};
    v->ms = v->min_ms = v->max_ms = v->predicted_ms = v->bytes = v->step_count = NAN;
}

version_result *bench_version(const bench_result *b, const char *name)
{
    for (size_t i = 0; i < b->version_count; i++)
        if (strcmp(b->versions[i].name, name) == 0)
            return &b->versions[i];
    return NULL;
}

void bench_derive(bench_result *b)
{
    b->copy_gb_s = b->copy_bytes / b->copy_ms * 1e-6;
    const version_result *original = NULL;
    for (version_result *v = b->versions; v < b->versions + b->version_count; v++) {
        v->step_ms = v->step_count > 0 ? v->ms / v->step_count : v->ms;
        v->gb_s = v->bytes / v->ms * 1e-6;
        v->steps_s = v->step_count / v->ms * 1e3;
        v->copy_percent = v->on_host ? NAN : 100 * v->gb_s / b->copy_gb_s;
        const uint64_t *of = v->spent.of;
        v->sectors = (double)(of[COUNTER_LOAD_SECTORS] + of[COUNTER_STORE_SECTORS] +
                              of[COUNTER_ATOMIC_SECTORS]);
        v->bytes_copied = (double)(of[COUNTER_BYTES_TO_DEVICE] + of[COUNTER_BYTES_TO_HOST] +
                                   of[COUNTER_BYTES_ON_DEVICE]);
        original = !original && v->role == ROLE_ORIGINAL ? v : original;
    }
    for (version_result *v = b->versions; v < b->versions + b->version_count; v++)
        v->speedup = original ? original->step_ms / v->step_ms : NAN;
}

double bench_target_ratio(const bench_result *b, const target_spec *t)
{
    const version_result *v = bench_version(b, t->version);
    if (!v || !t->against)
        return NAN;
    const version_result *other = bench_version(b, t->against);
    double speed = strcmp(t->against, "copy") == 0 ? v->copy_percent / 100
                   : other                         ? other->step_ms / v->step_ms
                                                   : NAN;
    return t->kind == TARGET_TIME ? 1 / speed : speed;
}

yes_or_no bench_target_met(const bench_result *b, const target_spec *t)
{
    const version_result *v = bench_version(b, t->version);
    if (t->kind == TARGET_REPEATS)
        return v ? v->same_bits : ANSWER_UNKNOWN;
    double ratio = bench_target_ratio(b, t);
    if (isnan(ratio))
        return ANSWER_UNKNOWN;
    return (t->kind == TARGET_TIME ? ratio <= t->limit : ratio >= t->limit) ? ANSWER_YES
                                                                            : ANSWER_NO;
}
