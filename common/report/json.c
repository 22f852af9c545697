#include "base/files.h"
#include "report/report.h"

static void add_triple(json *j, const char *key, const unsigned numbers[3])
{
    json_open(j, key, '[');
    for (int axis = 0; axis < 3; axis++)
        json_int(j, NULL, numbers[axis]);
    json_close(j, ']');
}

static void add_writer(json *j, const element_writer *w, const char *base)
{
    json_string(j, "origin", w->words);
    if (!w->kernel) {
        json_string(j, "written_by", NULL);
        return;
    }
    json_open(j, "written_by", '{');
    json_string(j, "kernel", w->kernel);
    json_string(j, "file", path_from(w->file, base));
    json_int(j, "line", w->line);
    add_triple(j, "block", w->block);
    add_triple(j, "thread", w->thread);
    json_close(j, '}');
}

static void add_number_or_null(json *j, const char *key, long long number, bool exists)
{
    if (exists)
        json_int(j, key, number);
    else
        json_string(j, key, NULL);
}

static void add_list(const report_context *c, json *j, const char *key, const findings *list,
                     const char *base)
{
    json_open(j, key, '[');
    for (size_t i = 0; i < list->count; i++) {
        const finding *f = &list->items[i];
        const lesson *teacher = course_lesson_on(c->lessons, f->topic);
        json_open(j, NULL, '{');
        json_string(j, "kind", kinds[f->kind].name);
        json_string(j, "file", path_from(f->file, base));
        json_int(j, "line", f->line);
        json_string(j, "message", f->message);
        json_string(j, "detail", f->detail);
        json_string(j, "case", *f->trial ? f->trial : NULL);
        json_string(j, "case_detail", f->trial_detail);
        json_string(j, "lesson", teacher ? teacher->name : NULL);
        add_number_or_null(j, "case_number", f->case_number, f->case_number > 0);
        json_string(j, "printed", f->printed ? f->printed : "");
        if (f->checkpoint) {
            json_string(j, "checkpoint", f->checkpoint->name);
            add_number_or_null(j, "occurrence", f->checkpoint->occurrence, f->checkpoint->name);
            add_number_or_null(j, "index", f->checkpoint->index, f->checkpoint->index >= 0);
        }
        if (f->kind == KIND_WRONG_RESULT)
            add_writer(j, &f->writer, base);
        json_close(j, '}');
    }
    json_close(j, ']');
}

void report_json_findings(const report_context *c, json *j, const findings *list, const char *base)
{
    findings notes = findings_notes(list);
    add_list(c, j, "findings", list, base);
    add_list(c, j, "notes", &notes, base);
}

static void add_parts(json *j, const check_options *options, const verdict *v)
{
    json_open(j, "parts", '[');
    for (credit_part part = 0; part < PART_COUNT && !options->target.is_gpu && !options->only_case;
         part++) {
        if (!score_has_part(v->subject, part))
            continue;
        json_open(j, NULL, '{');
        json_string(j, "name", credit_part_name(part));
        json_bool(j, "passed", (int)part < v->credit.passed_count);
        json_int(j, "weight", score_weight(options->rules, v->subject, part));
        if (part == PART_BUDGET && v->subject->kind == EXERCISE_PORT) {
            json_int(j, "steps", (long long)v->subject->budget_count);
            json_int(j, "steps_passed", v->credit.step_count);
        }
        if (v->credit.knows_starter)
            json_bool(j, "starter_passes", (int)part < v->credit.starter_count);
        else
            json_string(j, "starter_passes", NULL);
        json_close(j, '}');
    }
    json_close(j, ']');
}

static void add_verdict(const report_context *c, json *j, const check_options *options,
                        const verdict *whole)
{
    verdict shown = report_for_reader(c, whole);
    const verdict *v = &shown;
    json_open(j, NULL, '{');
    json_string(j, "id", v->subject->id);
    json_string(j, "status", verdict_name(v->status));
    json_int(j, "score", v->score);
    json_int(j, "max_score", v->max_score);
    report_json_findings(c, j, &v->found,
                         path_is_inside(v->file.path, c->site->workspace) ? c->site->workspace
                                                                          : c->site->root);
    json_string(j, "warnings", v->warnings);
    json_string(j, "error", whole->is_pending ? "not yet judged" : whole->trouble);
    json_string(j, "repeat", report_repeat_command(c, options, v->subject));
    if (options->only_case)
        json_string(j, "printed",
                    v->printed       ? v->printed
                    : v->found.count ? v->found.items[0].printed
                                     : "");
    if (v->profile)
        profile_json(c, j, v->profile);
    add_parts(j, options, v);
    json_close(j, '}');
}

void report_json(const report_context *c, json *j, const check_report *report)
{
    const backend *target = &report->options.target;
    json_string(j, "backend", backend_name(target));
    json_string(j, "device", target->device_name);
    json_int(j, "seed", (long long)report->options.seed);
    json_bool(j, "budgets_checked", !target->is_gpu && !report->options.only_case);
    json_open(j, "exercises", '[');
    for (size_t i = 0; i < report->verdict_count; i++)
        add_verdict(c, j, &report->options, &report->verdicts[i]);
    json_close(j, ']');
    json_string(j, "note", report->note);
    if (report->on_gpu) {
        json_open(j, "gpu", '{');
        report_json(c, j, report->on_gpu);
        json_close(j, '}');
    }
}
