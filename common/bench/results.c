#include "bench/results.h"

#include <math.h>
#include <string.h>

const char *const outcome_names[] = {"timed", "counted", "skipped", "wrong", "failed"};

void version_clear(version_result *v, outcome status, const char *reason)
{
    *v = (version_result){v->name, v->title, v->role, v->on_host, status, .reason = reason};
    v->ms = v->min_ms = v->max_ms = v->bytes = v->step_count = NAN;
}

double version_gb_s(const version_result *v)
{
    return v->bytes / v->ms * 1e-6;
}

double version_steps_s(const version_result *v)
{
    return v->step_count / v->ms * 1e3;
}

double version_step_ms(const version_result *v)
{
    return v->step_count > 0 ? v->ms / v->step_count : v->ms;
}

const version_result *bench_version(const bench_result *b, const char *name)
{
    for (size_t i = 0; i < b->version_count; i++)
        if (strcmp(b->versions[i].name, name) == 0)
            return &b->versions[i];
    return NULL;
}

double bench_copy_gb_s(const bench_result *b)
{
    return b->copy_bytes / b->copy_ms * 1e-6;
}

double bench_copy_percent(const bench_result *b, const version_result *v)
{
    return v->on_host ? NAN : 100 * version_gb_s(v) / bench_copy_gb_s(b);
}

double bench_speedup(const bench_result *b, const version_result *v)
{
    for (size_t i = 0; i < b->version_count; i++)
        if (b->versions[i].role == ROLE_ORIGINAL)
            return version_step_ms(&b->versions[i]) / version_step_ms(v);
    return NAN;
}

double bench_target_ratio(const bench_result *b, const target_spec *t)
{
    const version_result *v = bench_version(b, t->version);
    if (!v || !t->against)
        return NAN;
    const version_result *other = bench_version(b, t->against);
    double speed = strcmp(t->against, "copy") == 0 ? bench_copy_percent(b, v) / 100
                   : other                         ? version_step_ms(other) / version_step_ms(v)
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
