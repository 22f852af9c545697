#include "report/run_report.h"

#include <sys/param.h>

#include "base/files.h"
#include "report/profile.h"
#include "sim/report/settings.h"

static void print_suppressed(pool *p, const sim_report *report)
{
    const char *each = "";
    size_t total = 0;
    for (finding_kind kind = 0; kind < KIND_COUNT; kind++) {
        size_t count = report->suppressed_counts[kind];
        if (count)
            each = pool_format(p, "%s%s%zu %s", each, total ? ", " : "", count, kinds[kind].name);
        total += count;
    }
    if (total)
        fprintf(stderr, "warpup: %zu finding%s suppressed: %s\n", total, text_plural(total), each);
}

void run_report_print(const report_context *c, const run_request *request, const execution *ran,
                      const findings *found)
{
    if (ran && request->is_profiled) {
        profile_print(c, stderr, &ran->report);
        fputs(found->count || found->note_count ? "\n" : "", stderr);
    }
    report_text_findings(c, stderr, found);
    if (MAX(found->count, found->note_count) > TEXT_FINDING_LIMIT && !c->imitates_gcc)
        fprintf(stderr, "Warpup shows only %d. To see all, run it with %s.\n", TEXT_FINDING_LIMIT,
                request->arguments.count ? "--format gcc" : USER_ENV_FORMAT "=gcc");
    if (found->count && !*found->items[0].file && !request->arguments.count)
        fputs("To get the lines of host code that nvcc did not compile, give it -g.\n", stderr);
    if (ran)
        print_suppressed(c->memory, &ran->report);
}

static void add_launches(json *j, const sim_report *report)
{
    json_open(j, "launches", '[');
    for (size_t i = 0; i < report->launch_count; i++) {
        json_open(j, NULL, '{');
        json_string(j, "kernel", report->launches[i].kernel);
        profile_json_counters(j, &report->launches[i].spent, COUNTER_THREADS,
                              COUNTER_DIVERGENT_BRANCHES);
        profile_json_prediction(j, &report->launches[i].time);
        json_close(j, '}');
    }
    json_close(j, ']');
}

static void add_timeline(const report_context *c, json *j, const sim_report *report)
{
    json_string(j, "card", report->card.name);
    if (report->card.name)
        json_number(j, "predicted_us", (double)report->spent.of[COUNTER_ELAPSED_NS] / 1000);
    else
        json_string(j, "predicted_us", NULL);
    json_open(j, "copies", '[');
    for (const sim_copy *copy = report->copies; copy < report->copies + report->copy_count;
         copy++) {
        json_open(j, NULL, '{');
        json_string(j, "call", copy->call);
        json_string(j, "file", path_from(copy->file, c->site->here));
        json_int(j, "line", copy->line);
        json_string(j, "route", route_name(copy->size.route));
        json_int(j, "bytes", (long long)copy->size.size_bytes);
        json_number(j, "predicted_us", (double)copy->predicted_ns / 1000);
        json_close(j, '}');
    }
    json_close(j, ']');
}

bool run_report_write(const report_context *c, const char *path, const run_request *request,
                      const execution *ran, const findings *found)
{
    json j = {0};
    json_open(&j, NULL, '{');
    json_string(&j, "backend", backend_name(request->target));
    json_int(&j, "seed", (long long)request->seed);
    if (ran && !ran->process.is_stopped)
        json_int(&j, "exit_status", ran->process.status);
    else
        json_string(&j, "exit_status", NULL);
    report_json_findings(c, &j, found, c->site->here);
    json_open(&j, "suppressed", '{');
    for (finding_kind kind = 0; ran && kind < KIND_COUNT; kind++)
        if (ran->report.suppressed_counts[kind])
            json_int(&j, kinds[kind].name, (long long)ran->report.suppressed_counts[kind]);
    json_close(&j, '}');
    add_launches(&j, ran ? &ran->report : &(sim_report){0});
    add_timeline(c, &j, ran ? &ran->report : &(sim_report){0});
    if (ran && request->is_profiled)
        profile_json(c, &j, &ran->report);
    json_close(&j, '}');

    // Appending keeps what a program has written, if the path is its /dev/stdout.
    FILE *file = fopen(path, "ae");
    bool is_written = file && fputs(text_string(&j.out), file) >= 0;
    text_free(&j.out);
    return file && fclose(file) == 0 && is_written;
}

int run_report_status(const findings *found)
{
    return !found->count ? 0 : found->items[0].kind == KIND_UNSUPPORTED ? 3 : 1;
}
