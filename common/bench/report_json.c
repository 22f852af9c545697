/* A run as JSON. An unknown figure is left out, and a predicted time has a key of its own. */
#include <math.h>

#include "base/json.h"
#include "bench/results.h"

static void add_if_known(json *j, const char *key, double value)
{
    if (value > 1e6 && value < 1e15 && value == floor(value))
        json_int(j, key, (long long)value); // Nine digits would round a count of bytes.
    else if (isfinite(value))
        json_number(j, key, value);
}

static void add_answer(json *j, const char *key, yes_or_no answer)
{
    if (answer != ANSWER_UNKNOWN)
        json_bool(j, key, answer == ANSWER_YES);
}

static void add_times(json *j, const version_result *v)
{
    json_int(j, "runs", v->run_count);
    add_if_known(j, "ms", v->ms);
    add_if_known(j, "min_ms", v->min_ms);
    add_if_known(j, "max_ms", v->max_ms);
    add_if_known(j, "speedup", v->speedup);
    add_if_known(j, "gb_s", v->gb_s);
    add_if_known(j, "percent", v->copy_percent);
    add_if_known(j, "steps_s", v->steps_s);
    add_answer(j, "same_bits", v->same_bits);
}

static void add_version(json *j, const version_result *v)
{
    json_open(j, NULL, '{');
    json_string(j, "name", v->name);
    json_string(j, "title", v->title);
    json_string(j, "role", version_role_names[v->role]);
    json_bool(j, "on_host", v->on_host);
    json_string(j, "status", outcome_names[v->status]);
    if (v->reason)
        json_string(j, "reason", v->reason);
    add_if_known(j, "bytes", v->bytes);
    add_if_known(j, "steps", v->step_count);
    if (v->status == OUTCOME_TIMED)
        add_times(j, v);
    if (v->status == OUTCOME_COUNTED) {
        add_if_known(j, "predicted_ms", v->predicted_ms);
        json_open(j, "counts", '{');
        for (int id = 0; id < COUNTER_THREAD_ACCESSES; id++)
            if (id < COUNTER_PREDICTED_NS || id > COUNTER_ELAPSED_NS)
                json_int(j, counter_name((counter_id)id), (long long)v->spent.of[id]);
        json_close(j, '}');
    }
    if (v->figure_count) {
        json_open(j, "figures", '{');
        for (size_t i = 0; i < v->figure_count; i++)
            add_if_known(j, v->figures[i].name, v->figures[i].value);
        json_close(j, '}');
    }
    json_close(j, '}');
}

static void add_target(json *j, const bench_result *b, const target_spec *t)
{
    json_open(j, NULL, '{');
    json_string(j, "kind", target_kind_names[t->kind]);
    json_string(j, "version", t->version);
    if (t->against) {
        json_string(j, "against", t->against);
        json_number(j, "limit", t->limit);
    }
    add_if_known(j, "ratio", bench_target_ratio(b, t));
    add_answer(j, "met", bench_target_met(b, t));
    json_close(j, '}');
}

static void add_benchmark(json *j, const bench_result *b)
{
    json_open(j, NULL, '{');
    json_string(j, "id", b->id);
    json_string(j, "title", b->title);
    json_string(j, "work", b->work);
    json_int(j, "size", b->size);
    json_int(j, "full_size", b->full_size);
    json_bool(j, "shrunk", b->was_shrunk);
    if (b->trouble)
        json_string(j, "error", b->trouble);
    if (isfinite(b->copy_ms)) {
        json_open(j, "copy", '{');
        add_if_known(j, "bytes", b->copy_bytes);
        add_if_known(j, "ms", b->copy_ms);
        add_if_known(j, "gb_s", b->copy_gb_s);
        json_close(j, '}');
    }
    json_open(j, "versions", '[');
    for (size_t i = 0; i < b->version_count; i++)
        add_version(j, &b->versions[i]);
    json_close(j, ']');
    json_open(j, "targets", '[');
    for (size_t i = 0; i < b->target_count; i++)
        add_target(j, b, &b->targets[i]);
    json_close(j, ']');
    json_close(j, '}');
}

void bench_print_json(FILE *out, const bench_report *report)
{
    json j = {0};
    json_open(&j, NULL, '{');
    json_int(&j, "version", BENCH_JSON_VERSION);
    json_string(&j, "backend", report->device ? "gpu" : "sim");
    json_string(&j, "device", report->device ? report->device : "no GPU");
    if (!report->device)
        json_string(&j, "no_gpu", report->no_gpu);
    if (report->predicted_for)
        json_string(&j, "predicted_for", report->predicted_for);
    json_string(&j, "processor", report->processor);
    json_string(&j, "nvcc", report->nvcc_version);
    json_open(&j, "benchmarks", '[');
    for (size_t i = 0; i < report->benchmark_count; i++)
        add_benchmark(&j, &report->benchmarks[i]);
    json_close(&j, ']');
    json_finish(&j, out);
}
