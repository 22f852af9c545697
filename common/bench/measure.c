/* Runs a benchmark that has been built, and reads what its process found. */
#include "bench/plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "run/execute.h"

enum { LOG_LIMIT_BYTES = 1 << 20, TIMEOUT_SECONDS = 900 };

/* What the log of one process has said so far. See runner/main.c. */
typedef struct {
    pool *memory;
    bench_result *result;
    version_result copy, shared; // The second holds what bench_prepare said of every version.
    version_result *row;         // Of the present section.
    bool is_finished;            // Whether that section is.
} log_reader;

static void set_figure(pool *p, version_result *v, const char *value)
{
    char *name;
    named_figure figure = {.value = strtod(value, &name)};
    figure.name = name + strspn(name, " ");
    size_t i = 0;
    while (i < v->figure_count && strcmp(v->figures[i].name, figure.name) != 0)
        i++;
    *(i < v->figure_count ? &v->figures[i] : POOL_PUSH(p, v->figures, v->figure_count)) = figure;
}

static void read_key(log_reader *r, const char *key, const char *value)
{
    version_result *v = r->row;
    double number = strtod(value, NULL);
    if (strcmp(key, "finished") == 0)
        r->is_finished = true;
    else if (strcmp(key, "size") == 0)
        r->result->size = (int)number;
    else if (strcmp(key, "work") == 0)
        r->result->work = value;
    else if (v->reason)
        return; // Nothing that is said of a wrong version is worth showing.
    else if (strcmp(key, "wrong") == 0 || strcmp(key, "skipped") == 0)
        version_clear(v, *key == 'w' ? OUTCOME_WRONG : OUTCOME_SKIPPED, value);
    else if (strcmp(key, "bytes") == 0)
        v->bytes = number;
    else if (strcmp(key, "steps") == 0)
        v->step_count = number;
    else if (strcmp(key, "figure") == 0)
        set_figure(r->memory, v, value);
    else if (strcmp(key, "same-bits") == 0)
        v->same_bits = number > 0 ? ANSWER_YES : ANSWER_NO;
    else if (strcmp(key, "times") == 0) // NOLINTNEXTLINE(cert-err34-c): the runner wrote them.
        sscanf(value, "%d %lf %lf %lf", &v->run_count, &v->min_ms, &v->ms, &v->max_ms);
}

static void open_section(log_reader *r, const char *heading)
{
    r->is_finished = false;
    r->row = strcmp(heading, "copy") == 0 ? &r->copy : &r->shared;
    if (!text_starts_with(heading, "version "))
        return;
    r->row = bench_version(r->result, heading + strlen("version "));
    version_clear(r->row, OUTCOME_TIMED, NULL);
    r->row->bytes = r->shared.bytes;
    r->row->step_count = r->shared.step_count;
}

static void read_log(log_reader *r, const char *path)
{
    const char *contents = file_read(r->memory, path, LOG_LIMIT_BYTES, NULL);
    ini log = ini_parse(r->memory, contents ? contents : "");
    version_clear(&r->copy, OUTCOME_TIMED, NULL);
    version_clear(&r->shared, OUTCOME_TIMED, NULL);
    r->row = &r->shared;
    for (size_t i = 0; i < log.entry_count; i++) {
        if (log.entries[i].key)
            read_key(r, log.entries[i].key, log.entries[i].value);
        else
            open_section(r, log.entries[i].value);
    }
    r->result->copy_bytes = r->copy.bytes;
    r->result->copy_ms = r->copy.ms;
}

/* Returns NULL if the process ended well. */
static const char *why_it_ended(pool *p, const execution *e)
{
    const process_result *ran = &e->process;
    if (e->trouble)
        return e->trouble;
    if (e->report.finding_count)
        return pool_format(p, "%s: %s", kinds[e->report.findings[0].kind].name,
                           e->report.findings[0].message);
    if (ran->timed_out)
        return pool_format(p, "it was still running after %d s", TIMEOUT_SECONDS);
    if (ran->signal)
        return pool_format(p, "it was ended by signal %d (%s)", ran->signal,
                           strsignal(ran->signal));
    if (ran->status)
        return pool_format(p, "it stopped with status %d\n%s", ran->status, ran->output);
    return NULL;
}

static string_list arguments_for(pool *p, const bench_plan *plan, const measure_options *options,
                                 const char *log)
{
    const bench_spec *b = plan->spec;
    string_list words = {0};
    LIST_ADD(p, &words, plan->program, log, b->name, pool_format(p, "%d", options->size),
             pool_format(p, "%d", b->device_bytes), pool_format(p, "%d", b->host_bytes),
             pool_format(p, "%.0f", options->memory_bytes), b->compares_bits ? "1" : "0",
             plan->library);
    for (const planned_row *c = plan->rows; c < plan->rows + plan->row_count; c++)
        if (!c->result.reason)
            LIST_ADD(p, &words, c->result.name, pool_format(p, "bench_entry_%s", c->spec->entry),
                     c->spec->on_host ? "host" : "device", pool_format(p, "%d", c->spec->largest),
                     c->library);
    return words;
}

/* Returns false if a version ended the process, and has been taken out of the plan. */
static bool run_once(pool *p, const setup *s, bench_plan *plan, const measure_options *options,
                     bench_result *result)
{
    const char *scratch = setup_scratch_folder(p, s);
    if (!scratch) {
        result->trouble = setup_cache_trouble(p, s);
        return true;
    }
    for (size_t i = 0; i < plan->row_count; i++)
        result->versions[i] = plan->rows[i].result;
    const char *log = pool_format(p, "%s/log", scratch);
    run_request request = {.target = &options->target,
                           .arguments = arguments_for(p, plan, options, log),
                           .scratch = scratch,
                           .seed = 1,
                           .limits.wall_seconds = TIMEOUT_SECONDS,
                           .predicts = options->card != NULL,
                           .card = options->card,
                           .omits_launches = true,
                           .is_driver = true};
    execution e = execute(p, s, &request);
    log_reader r = {p, .result = result};
    read_log(&r, log);
    for (size_t i = 0; i < e.report.span_count; i++) {
        version_result *v = bench_version(result, e.report.spans[i].name);
        if (v && !v->reason) {
            v->status = OUTCOME_COUNTED;
            v->spent = e.report.spans[i].spent;
            if (options->card && !v->on_host)
                v->predicted_ms = (double)v->spent.of[COUNTER_OF_TIME] / 1e6;
        }
    }
    const char *why = why_it_ended(p, &e);
    execution_free(&e);
    folder_remove(scratch);

    if (!r.is_finished && !why)
        why = "it ended the program";
    if (r.is_finished || r.row == &r.copy || r.row == &r.shared) {
        result->trouble = r.shared.reason ? r.shared.reason : why;
        return true;
    }
    version_result *culprit = &plan->rows[r.row - result->versions].result;
    version_clear(culprit, r.row->reason ? r.row->status : OUTCOME_FAILED,
                  r.row->reason ? r.row->reason : why);
    return false;
}

bench_result bench_measure(pool *p, const setup *s, bench_plan *plan,
                           const measure_options *options)
{
    const bench_spec *b = plan->spec;
    bench_result result = {.id = b->id,
                           .title = b->title,
                           .size = options->size,
                           .full_size = b->size,
                           .copy_bytes = NAN,
                           .copy_ms = NAN,
                           .trouble = plan->trouble,
                           .versions = pool_zeroed(p, plan->row_count, sizeof(version_result)),
                           .version_count = plan->row_count,
                           .targets = b->targets,
                           .target_count = b->target_count};
    while (!result.trouble && !run_once(p, s, plan, options, &result))
        continue;
    if (result.trouble)
        result.version_count = 0;
    result.was_shrunk = result.size < options->size;
    if (!result.work)
        result.work = pool_format(p, "%s %s", bench_show_size(p, result.size), b->unit);
    bench_derive(&result);
    return result;
}
