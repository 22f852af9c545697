/* Reads back the JSON of an earlier run. Only what was measured is taken: ratios are worked out
 * again, as for a run that has just ended. */
#include <limits.h>
#include <math.h>

#include "base/json.h"
#include "bench/results.h"

typedef struct {
    pool *memory;
    const char *bad_key; // One whose value is missing or makes no sense, or NULL.
    bool is_predicted;
} reader;

static const char *need_string(reader *r, const json_value *object, const char *key)
{
    const char *string = json_member(object, key)->string;
    if (!string)
        r->bad_key = key;
    return string ? string : "";
}

static double need_number(reader *r, const json_value *object, const char *key, double most)
{
    double number = json_member(object, key)->number;
    if (number >= 0 && number <= most)
        return number;
    r->bad_key = key;
    return 0;
}

static int need_name(reader *r, const json_value *object, const char *key, const char *const *names,
                     int count)
{
    int index = list_find(&(string_list){(const char **)names, count}, need_string(r, object, key));
    if (index < 0)
        r->bad_key = key;
    return index < 0 ? 0 : index;
}

static version_result read_version(reader *r, const json_value *from)
{
    version_result v = {.name = need_string(r, from, "name")};
    v.title = need_string(r, from, "title");
    v.role = (version_role)need_name(r, from, "role", version_role_names, ROLE_COUNT);
    v.on_host = need_number(r, from, "on_host", 1) > 0;
    outcome status = (outcome)need_name(r, from, "status", outcome_names, OUTCOME_COUNT);
    bool has_figures = status == OUTCOME_TIMED || status == OUTCOME_COUNTED;
    version_clear(&v, status, has_figures ? NULL : need_string(r, from, "reason"));
    if (!has_figures)
        return v;

    v.bytes = json_member(from, "bytes")->number;
    v.step_count = json_member(from, "steps")->number;
    if (status == OUTCOME_COUNTED && r->is_predicted && !v.on_host)
        v.predicted_ms = need_number(r, from, "predicted_ms", 1e12);
    if (status == OUTCOME_TIMED) {
        v.run_count = (int)need_number(r, from, "runs", INT_MAX);
        v.ms = need_number(r, from, "ms", 1e12);
        v.min_ms = need_number(r, from, "min_ms", 1e12);
        v.max_ms = need_number(r, from, "max_ms", 1e12);
        double same = json_member(from, "same_bits")->number;
        v.same_bits = isnan(same) ? ANSWER_UNKNOWN : same > 0 ? ANSWER_YES : ANSWER_NO;
    }
    const json_value *counts = json_member(from, "counts"), *own = json_member(from, "figures");
    for (size_t i = 0; i < counts->count; i++) {
        counter_id id;
        if (counter_from_name(counts->items[i].key, &id))
            v.spent.of[id] = (uint64_t)need_number(r, counts, counts->items[i].key, 1e18);
    }
    for (size_t i = 0; i < own->count; i++)
        *POOL_PUSH(r->memory, v.figures, v.figure_count) =
            (named_figure){own->items[i].key, own->items[i].number};
    return v;
}

static target_spec read_target(reader *r, const json_value *from)
{
    target_spec t = {.version = need_string(r, from, "version")};
    t.kind = (target_kind)need_name(r, from, "kind", target_kind_names, TARGET_KIND_COUNT);
    if (t.kind != TARGET_REPEATS) {
        t.against = need_string(r, from, "against");
        t.limit = need_number(r, from, "limit", 1e12);
    }
    return t;
}

static bench_result read_benchmark(reader *r, const json_value *from)
{
    bench_result b = {.id = need_string(r, from, "id")};
    b.title = need_string(r, from, "title");
    b.work = need_string(r, from, "work");
    b.size = (int)need_number(r, from, "size", INT_MAX);
    b.full_size = (int)need_number(r, from, "full_size", INT_MAX);
    b.was_shrunk = need_number(r, from, "shrunk", 1) > 0;
    b.trouble = json_member(from, "error")->string;
    b.copy_bytes = json_member(json_member(from, "copy"), "bytes")->number;
    b.copy_ms = json_member(json_member(from, "copy"), "ms")->number;
    const json_value *versions = json_member(from, "versions");
    for (size_t i = 0; i < versions->count; i++)
        *POOL_PUSH(r->memory, b.versions, b.version_count) = read_version(r, &versions->items[i]);
    const json_value *targets = json_member(from, "targets");
    for (size_t i = 0; i < targets->count; i++)
        *POOL_PUSH(r->memory, b.targets, b.target_count) = read_target(r, &targets->items[i]);
    bench_derive(&b);
    return b;
}

const char *bench_read_json(pool *p, const char *contents, bench_report *report)
{
    json_value root;
    int bad_line = json_tree_parse(p, contents, &root);
    if (bad_line)
        return pool_format(p, "line %d is not JSON", bad_line);
    const json_value *benchmarks = json_member(&root, "benchmarks");
    if (json_member(&root, "version")->number != BENCH_JSON_VERSION ||
        benchmarks->kind != JSON_ARRAY)
        return pool_format(p, "it is not what warpup bench prints, in version %d of its format",
                           BENCH_JSON_VERSION);

    reader r = {.memory = p};
    *report = (bench_report){.no_gpu = json_member(&root, "no_gpu")->string};
    report->device = report->no_gpu ? NULL : need_string(&r, &root, "device");
    report->predicted_for = json_member(&root, "predicted_for")->string;
    r.is_predicted = report->predicted_for != NULL;
    if (r.is_predicted && report->device)
        return "it is said to be both measured and predicted";
    report->processor = need_string(&r, &root, "processor");
    report->nvcc_version = need_string(&r, &root, "nvcc");
    for (size_t i = 0; i < benchmarks->count; i++)
        *POOL_PUSH(p, report->benchmarks, report->benchmark_count) =
            read_benchmark(&r, &benchmarks->items[i]);
    return r.bad_key ? pool_format(p, "a '%s' is missing, or has a bad value", r.bad_key) : NULL;
}
