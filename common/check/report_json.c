#include "base/files.h"
#include "check/report.h"

void report_json_findings(const report_context *c, json *j, const findings *list, const char *base)
{
    json_open(j, "findings", '[');
    for (size_t i = 0; i < list->count; i++) {
        const finding *f = &list->items[i];
        const lesson *teacher = course_lesson_on(c->lessons, f->topic);
        json_open(j, NULL, '{');
        json_string(j, "kind", f->kind);
        json_string(j, "file", path_from(f->file, base));
        json_int(j, "line", f->line);
        json_string(j, "message", f->message);
        json_string(j, "detail", f->detail);
        json_string(j, "case", *f->trial ? f->trial : NULL);
        json_string(j, "case_detail", f->trial_detail);
        json_string(j, "lesson", teacher ? teacher->name : NULL);
        json_close(j, '}');
    }
    json_close(j, ']');
}

static void add_verdict(const report_context *c, json *j, const check_options *options,
                        const verdict *v)
{
    json_open(j, NULL, '{');
    json_string(j, "id", v->subject->id);
    json_string(j, "status", verdict_name(v->status));
    json_int(j, "score", v->score);
    json_int(j, "max_score", v->max_score);
    report_json_findings(c, j, &v->found, c->site->root);
    json_string(j, "warnings", v->warnings);
    json_string(j, "error", v->trouble);
    json_string(j, "repeat", report_repeat_command(c, options, v->subject));
    json_close(j, '}');
}

static void add_report(const report_context *c, json *j, const check_report *report)
{
    const backend *target = &report->options.target;
    json_string(j, "backend", backend_name(target));
    json_string(j, "device", target->device_name);
    json_int(j, "seed", (long long)report->options.seed);
    json_bool(j, "budgets_checked", !target->is_gpu);
    json_open(j, "exercises", '[');
    for (size_t i = 0; i < report->verdict_count; i++)
        add_verdict(c, j, &report->options, &report->verdicts[i]);
    json_close(j, ']');
}

void report_json_check(const report_context *c, FILE *out, const check_report *report,
                       const check_report *also_on_gpu)
{
    json j = {0};
    json_open(&j, NULL, '{');
    add_report(c, &j, report);
    if (also_on_gpu) {
        json_open(&j, "gpu", '{');
        add_report(c, &j, also_on_gpu);
        json_close(&j, '}');
    }
    json_close(&j, '}');
    fputs(text_string(&j.out), out);
    text_free(&j.out);
}
