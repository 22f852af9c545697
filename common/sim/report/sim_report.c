#include "sim/report/sim_report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

/* Cuts the next field off *rest and unescapes it in place. Past the last, fields are empty. */
static char *next_field(char **rest)
{
    char *field = *rest, *in = field, *out = field;
    for (; *in && *in != '\t'; in++) {
        if (*in == '\\' && in[1]) {
            in++;
            *out++ = (char)(*in == 'n' ? '\n' : *in == 't' ? '\t' : *in);
        } else {
            *out++ = *in;
        }
    }
    *rest = *in ? in + 1 : in;
    *out = '\0';
    return field;
}

static int next_int(char **rest)
{
    return (int)strtol(next_field(rest), NULL, 10);
}

static void next_counters(char **rest, counters *out)
{
    for (int i = 0; i < COUNTER_COUNT; i++)
        out->of[i] = strtoull(next_field(rest), NULL, 10);
}

static void read_prediction(prediction *time, char *rest)
{
    uint64_t words[PREDICTION_WORDS];
    for (size_t i = 0; i < PREDICTION_WORDS; i++)
        words[i] = strtoull(next_field(&rest), NULL, 10);
    memcpy(time, words, sizeof words);
    time->limit %= RESOURCE_COUNT; // The program can write to its own report.
    time->held_by %= HELD_BY_SHARED + 1;
}

#define WITHDRAWN KIND_COUNT

/* A finding is written again, under its number, when it gains repeats or is withdrawn. */
static void read_finding(sim_report *report, char *rest)
{
    size_t number = (size_t)next_int(&rest);
    if (number > report->finding_count)
        return;
    sim_finding *f = number < report->finding_count
                         ? &report->findings[number]
                         : POOL_PUSH(&report->memory, report->findings, report->finding_count);
    if (!kind_named(next_field(&rest), &f->kind))
        f->kind = WITHDRAWN;
    f->file = next_field(&rest);
    f->line = next_int(&rest);
    f->message = next_field(&rest);
    f->detail = next_field(&rest);
    f->topic = next_field(&rest);
    f->span = next_int(&rest);
    if (f->span < 0 || (size_t)f->span >= report->span_count)
        f->span = -1;
    f->is_suppressed = next_int(&rest) != 0;
}

static void read_line_counters(sim_line *line, char *rest)
{
    line->kernel = next_field(&rest);
    line->file = next_field(&rest);
    line->line = next_int(&rest);
    next_counters(&rest, &line->spent);
}

static void read_kernel(sim_kernel *k, char *rest)
{
    k->name = next_field(&rest);
    k->file = next_field(&rest);
    k->line = next_int(&rest);
    k->is_library = next_int(&rest) != 0;
    next_counters(&rest, &k->spent);
    read_prediction(&k->time, rest);
}

static void read_copy(sim_copy *copy, char *rest)
{
    copy->call = next_field(&rest);
    copy->file = next_field(&rest);
    copy->line = next_int(&rest);
    copy->size.route = (unsigned)next_int(&rest) % ROUTE_COUNT;
    copy->size.size_bytes = strtoull(next_field(&rest), NULL, 10);
    copy->predicted_ns = strtoull(next_field(&rest), NULL, 10);
}

static void read_card(sim_card *c, char *rest)
{
    c->name = next_field(&rest);
    double *rates[] = {&c->fp32_gflop_s, &c->fp64_gflop_s, &c->tensor_gflop_s, &c->dram_gb_s};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        *rates[i] = strtod(next_field(&rest), NULL);
}

static void read_request(sim_report *report, char *rest)
{
    sim_request *r = POOL_PUSH(&report->memory, report->requests, report->request_count);
    bool is_in_span = report->span_count && !report->spans[report->span_count - 1].ended;
    r->launch = report->launch_count;
    r->span = is_in_span ? (int)report->span_count - 1 : -1;
    r->file = next_field(&rest);
    r->line = next_int(&rest);
    r->verb = next_field(&rest);
    r->buffer = next_field(&rest);
    r->size_bytes = (unsigned)next_int(&rest);
    for (size_t lane = 0; lane < COUNT_OF(r->offsets); lane++)
        r->offsets[lane] = strtoll(next_field(&rest), NULL, 10);
}

static void read_writer(element_writer *w, char *rest)
{
    w->words = next_field(&rest);
    w->kernel = next_field(&rest);
    w->kernel = *w->kernel ? w->kernel : NULL;
    w->file = next_field(&rest);
    w->line = next_int(&rest);
    w->launch = strtoull(next_field(&rest), NULL, 10);
    w->address = strtoull(next_field(&rest), NULL, 10);
    for (int i = 0; i < 6; i++)
        (i < 3 ? w->block : w->thread)[i % 3] = (unsigned)next_int(&rest);
}

static void read_record(sim_report *report, char *rest)
{
    const char *tag = next_field(&rest);
    sim_span *span = report->span_count ? &report->spans[report->span_count - 1] : NULL;
    if (strcmp(tag, "finding") == 0) {
        read_finding(report, rest);
    } else if (strcmp(tag, "launch") == 0) {
        sim_launch *launch = POOL_PUSH(&report->memory, report->launches, report->launch_count);
        launch->kernel = next_field(&rest);
        next_counters(&rest, &launch->spent);
    } else if (strcmp(tag, "prediction") == 0 && report->launch_count) {
        read_prediction(&report->launches[report->launch_count - 1].time, rest);
    } else if (strcmp(tag, "copy") == 0) {
        read_copy(POOL_PUSH(&report->memory, report->copies, report->copy_count), rest);
    } else if (strcmp(tag, "request") == 0) {
        read_request(report, rest);
    } else if (strcmp(tag, "block") == 0) {
        *POOL_PUSH(&report->memory, report->faulty_blocks, report->faulty_block_count) =
            strtoull(next_field(&rest), NULL, 10);
    } else if (strcmp(tag, "writer") == 0) {
        read_writer(&report->writer, rest);
    } else if (strcmp(tag, "line") == 0) {
        read_line_counters(POOL_PUSH(&report->memory, report->lines, report->line_count), rest);
    } else if (strcmp(tag, "card") == 0) {
        read_card(&report->card, rest);
    } else if (strcmp(tag, "kernel") == 0) {
        read_kernel(POOL_PUSH(&report->memory, report->kernels, report->kernel_count), rest);
    } else if (strcmp(tag, "span-kernel") == 0 && span) {
        read_kernel(POOL_PUSH(&report->memory, span->kernels, span->kernel_count), rest);
    } else if (strcmp(tag, "span") == 0) {
        POOL_PUSH(&report->memory, report->spans, report->span_count)->name = next_field(&rest);
    } else if (strcmp(tag, "span-line") == 0 && span) {
        read_line_counters(POOL_PUSH(&report->memory, span->lines, span->line_count), rest);
    } else if (strcmp(tag, "span-end") == 0 && span) {
        span->ended = true;
        next_counters(&rest, &span->spent);
    } else if (strcmp(tag, "end") == 0) {
        report->ended = true;
        report->stopped = next_int(&rest) != 0;
        next_counters(&rest, &report->spent);
    }
}

bool sim_report_read(const char *path, sim_report *report)
{
    *report = (sim_report){0};
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0;) {
        if (line[length - 1] != '\n')
            break; // The process died in the middle of this record.
        line[length - 1] = '\0';
        read_record(report, line);
        pool_keep(&report->memory, line);
        line = NULL;
        capacity = 0;
    }
    free(line);
    fclose(file);
    size_t kept = 0;
    for (size_t i = 0; i < report->finding_count; i++) {
        const sim_finding *f = &report->findings[i];
        if (f->kind != WITHDRAWN && f->is_suppressed)
            report->suppressed_counts[f->kind]++;
        else if (f->kind != WITHDRAWN && kind_is_note(f->kind))
            *POOL_PUSH(&report->memory, report->notes, report->note_count) = *f;
        else if (f->kind != WITHDRAWN)
            report->findings[kept++] = *f;
    }
    report->finding_count = kept;
    return true;
}

void sim_report_free(sim_report *report)
{
    pool_free(&report->memory);
    *report = (sim_report){0};
}
