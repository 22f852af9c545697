/* What all the formats share. */
#include "report/report.h"

#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "base/terminal.h"
#include "course/port.h"

const char *report_command(const report_context *c, const char *verb, const exercise *x)
{
    const char *program = c->site->confined ? "warpup" : c->command;
    return pool_format(c->memory, "%s %s %s", escaped(c->memory, escape_shell, program), verb,
                       x->id);
}

const char *report_repeat_command(const report_context *c, const check_options *options,
                                  const exercise *x)
{
    static const char *const origins[] = {"", " --solutions", " --starters", " --from "};
    pool *p = c->memory;
    const origin *from = &options->from;
    const char *command =
        pool_format(p, "%s --seed %llu", report_command(c, "check", x), options->seed);
    if (options->only_case)
        command = pool_format(p, "%s --case %d", command, options->only_case);
    if (c->site->confined)
        return command;
    if (x->holder && options->student)
        command = pool_format(p, "%s --student %s", command, escaped(p, escape_shell, x->holder));
    if (x->holder && options->rules_file)
        command = pool_format(p, "%s --assignment %s", command,
                              escaped(p, escape_shell, options->rules_file));
    const char *folder =
        from->kind == ORIGIN_FOLDER ? path_from(from->folder, c->site->here) : NULL;
    return pool_format(p, "%s%s%s%s", command, options->target.is_gpu ? " --backend gpu" : "",
                       origins[from->kind], folder ? escaped(p, escape_shell, folder) : "");
}

const char *report_answer_path(const report_context *c, const verdict *v)
{
    const exercise *x = v->subject;
    if (c->site->confined || !*v->file.path)
        return pool_format(c->memory, "lessons/%s/%s", x->parent->name, x->file);
    return path_from(v->file.path, c->site->workspace);
}

static const char *without_our_paths(const report_context *c, const verdict *v, const char *words)
{
    pool *p = c->memory;
    const setup *s = c->site;
    const char *shown = report_answer_path(c, v);
    if (v->file.path && project_is_makefile(v->file.path)) {
        const char *folder = pool_format(p, "%s/", path_folder(p, v->file.path));
        words = pool_replace(p, words, folder, "");
        if (strcmp(path_folder(p, v->file.path), s->here) != 0)
            words = pool_replace(p, words, path_from(folder, s->here), "");
    } else if (v->file.path && *v->file.path) {
        words = pool_replace(p, words, v->file.path, shown);
        const char *from_here = path_from(v->file.path, s->here);
        if (!strstr(shown, from_here))
            words = pool_replace(p, words, from_here, shown);
    }
    // Any of the first may lie inside the last.
    const char *beside_nvcc = pool_format(p, "%s/..", path_folder(p, s->nvcc));
    const char *folders[] = {s->cache, beside_nvcc, s->cuda_include, s->build, s->root};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        if (folders[i] && strlen(folders[i]) > 1)
            words = pool_replace(p, words, pool_format(p, "%s/", folders[i]), "");
    return words;
}

verdict report_for_reader(const report_context *c, const verdict *v)
{
    verdict shown = *v;
    if (!c->site->confined)
        return shown;
    shown.trouble = NULL;
    shown.warnings = without_our_paths(c, v, v->warnings);
    size_t count = v->found.count + v->found.note_count;
    shown.found.items = pool_zeroed(c->memory, count, sizeof(finding));
    for (size_t i = 0; i < count; i++) {
        finding *f = &shown.found.items[i];
        *f = v->found.items[i];
        bool is_beside =
            project_is_makefile(v->subject->file) && *f->file &&
            strcmp(path_folder(c->memory, f->file), path_folder(c->memory, v->file.path)) == 0;
        f->file = is_beside ? project_path(c->memory, report_answer_path(c, v), path_name(f->file))
                            : report_answer_path(c, v);
        f->message = without_our_paths(c, v, f->message);
        f->detail = without_our_paths(c, v, f->detail);
        f->printed = without_our_paths(c, v, f->printed ? f->printed : "");
        f->writer.file = f->writer.words ? without_our_paths(c, v, f->writer.file) : NULL;
    }
    return shown;
}

bool report_is_blank(const verdict *v)
{
    return v->status == VERDICT_ERROR && v->max_score > 0;
}

report_totals report_add_up(const check_report *report)
{
    report_totals sum = {0};
    for (size_t i = 0; i < report->verdict_count; i++) {
        const verdict *v = &report->verdicts[i];
        sum.score += v->score;
        sum.max_score += v->max_score;
        sum.passed_count += v->status == VERDICT_PASSED;
        sum.failed_count += v->status == VERDICT_FAILED;
        sum.unjudged_count += v->status == VERDICT_ERROR;
        sum.blank_count += report_is_blank(v);
    }
    return sum;
}

check_report report_pending(pool *p, check_options options, const exercise_list *set)
{
    check_report report = {options, pool_zeroed(p, set->count, sizeof(verdict)),
                           .verdict_count = set->count};
    for (size_t i = 0; i < set->count; i++)
        report.verdicts[i] = verdict_pending(set->items[i], &options);
    return report;
}

static void write_text(const report_context *c, FILE *out, const check_report *report)
{
    if (report->note) {
        terminal_print_lines(out, 0, report->note);
        fputc('\n', out);
    }
    for (size_t i = 0; i < report->verdict_count; i++)
        report_text_verdict(c, out, &report->options, &report->verdicts[i]);
    report_text_summary(out, report);
}

static void write_gcc(const report_context *c, FILE *out, const check_report *report)
{
    report_context for_matcher = *c;
    for_matcher.imitates_gcc = true;
    write_text(&for_matcher, out, report);
}

void report_write(const report_context *c, FILE *out, report_format format,
                  const check_report *report)
{
    static void (*const printers[])(const report_context *, FILE *,
                                    const check_report *) = {[FORMAT_TEXT] = write_text,
                                                             [FORMAT_JUNIT] = report_junit,
                                                             [FORMAT_GITHUB] = report_github,
                                                             [FORMAT_GCC] = write_gcc};
    static void (*const fillers[])(const report_context *, json *, const check_report *) = {
        [FORMAT_JSON] = report_json,
        [FORMAT_GRADESCOPE] = report_gradescope,
        [FORMAT_PRAIRIELEARN] = report_prairielearn,
        [FORMAT_CLASSROOM50] = report_classroom50};
    if (!fillers[format]) {
        printers[format](c, out, report);
        return;
    }
    json j = {0};
    json_open(&j, NULL, '{');
    fillers[format](c, &j, report);
    json_finish(&j, out);
}
