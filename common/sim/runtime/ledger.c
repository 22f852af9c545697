#include "sim/runtime/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/checks/checks.h"
#include "sim/report/settings.h"
#include "sim/report/writer.h"
#include "sim/runtime/api.h"

typedef struct {
    const char *kernel; // "" for the host.
    place at;
    counters spent;
} line;

typedef struct {
    bool keeps_lines;
    line *lines;
    size_t line_count;
    counters total;
} account;

static account whole_run, span;

static void book(account *a, const char *kernel_name, place at, const counters *spent)
{
    counters_add(&a->total, spent);
    if (!a->keeps_lines)
        return;
    size_t i = 0;
    while (i < a->line_count &&
           !(place_equal(a->lines[i].at, at) && !strcmp(a->lines[i].kernel, kernel_name)))
        i++;
    if (i == a->line_count)
        *ARRAY_PUSH(a->lines, a->line_count) = (line){.kernel = kernel_name, .at = at};
    counters_add(&a->lines[i].spent, spent);
}

static void book_everywhere(const char *kernel_name, place at, const counters *spent)
{
    whole_run.keeps_lines = setting_number(SIM_ENV_PROFILE, 0);
    // Finding the host's line is slow the first time, so it is done only if someone will read it.
    if (!at.file && (span.keeps_lines || whole_run.keeps_lines))
        at = host_stack_place(api_caller());
    book(&whole_run, kernel_name, at, spent);
    book(&span, kernel_name, at, spent);
}

void ledger_spend(counter_id what, uint64_t amount)
{
    counters spent = {0};
    spent.of[what] = amount;
    book_everywhere("", (place){0}, &spent);
}

void ledger_collect(const launch_request *request)
{
    const char *name = request->kernel->name;
    counters total = {.of = {[COUNTER_LAUNCHES] = 1, [COUNTER_THREADS] = 1}};
    for (int axis = 0; axis < 3; axis++)
        total.of[COUNTER_THREADS] *= (uint64_t)request->grid[axis] * request->block[axis];
    book_everywhere("", (place){0}, &total);
    for (unsigned i = 0; i < site_count(); i++) {
        site *s = site_numbered(i);
        if (!s->spent.of[COUNTER_INSTRUCTIONS])
            continue;
        book_everywhere(name, s->at, &s->spent);
        counters_add(&total, &s->spent);
        s->spent = (counters){0};
    }
    text record = record_begin("launch");
    record_string(&record, name);
    record_counters(&record, &total);
    record_end(&record);
}

static void write_lines(const account *a, const char *tag)
{
    for (const line *l = a->lines; l < a->lines + a->line_count; l++) {
        text record = record_begin(tag);
        record_string(&record, l->kernel);
        record_string(&record, l->at.file ? l->at.file->path : "");
        record_number(&record, l->at.line);
        record_counters(&record, &l->spent);
        record_end(&record);
    }
}

void ledger_span_begin(const char *name)
{
    free(span.lines);
    span = (account){.keeps_lines = true};
    work_reset();
    text record = record_begin("span");
    record_string(&record, name);
    record_end(&record);
}

void ledger_span_end(void)
{
    write_lines(&span, "span-line");
    work_totals(&span.total);
    text record = record_begin("span-end");
    record_counters(&record, &span.total);
    record_end(&record);
    span.keeps_lines = false;
}

bool ledger_is_in_span(void)
{
    return span.keeps_lines;
}

void ledger_finish(bool is_stopped)
{
    write_lines(&whole_run, "line");
    text record = record_begin("end");
    record_number(&record, is_stopped);
    record_counters(&record, &whole_run.total);
    record_end(&record);
}
