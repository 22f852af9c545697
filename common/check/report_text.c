#include <string.h>

#include "base/escape.h"
#include "base/files.h"
#include "check/report.h"
#include "check/terminal.h"

enum { SOURCE_LIMIT_BYTES = 1 << 24, SOURCE_COLUMNS_SHOWN = 160, FINDINGS_SHOWN = 10 };

const char *report_command(const report_context *c, const char *verb, const exercise *x)
{
    text command = {0};
    escape_shell(&command, c->command);
    text_printf(&command, " %s %s", verb, x->id);
    return pool_keep(c->memory, text_take(&command));
}

const char *report_repeat_command(const report_context *c, const check_options *options,
                                  const exercise *x)
{
    text command = {0};
    text_printf(&command, "%s --seed %llu", report_command(c, "check", x), options->seed);
    if (options->target.is_gpu)
        text_printf(&command, " --backend gpu");
    if (options->from.kind == ORIGIN_SOLUTIONS)
        text_printf(&command, " --solutions");
    if (options->from.kind == ORIGIN_STARTERS)
        text_printf(&command, " --starters");
    if (options->from.kind == ORIGIN_FOLDER) {
        text_printf(&command, " --from ");
        escape_shell(&command, path_from(options->from.folder, c->site->here));
    }
    return pool_keep(c->memory, text_take(&command));
}

static void print_source_line(pool *p, FILE *out, const finding *f)
{
    const char *source = f->line > 0 ? file_read(p, f->file, SOURCE_LIMIT_BYTES, NULL) : NULL;
    for (int line = 1; source && line < f->line; line++) {
        source = strchr(source, '\n');
        source = source ? source + 1 : NULL;
    }
    size_t length = source ? strcspn(source, "\r\n") : 0;
    if (length == 0)
        return;
    terminal_print(out, STYLE_DIM, "%5d | ", f->line);
    terminal_print(out, STYLE_PLAIN, "%.*s\n",
                   length < SOURCE_COLUMNS_SHOWN ? (int)length : SOURCE_COLUMNS_SHOWN, source);
}

static void print_finding(const report_context *c, FILE *out, const finding *f)
{
    const char *file = *f->file ? path_from(f->file, c->site->here) : "warpup";
    if (f->line > 0)
        terminal_print(out, STYLE_BOLD, "%s:%d: ", file, f->line);
    else
        terminal_print(out, STYLE_BOLD, "%s: ", file);
    terminal_print(out, STYLE_BAD, "%s: ", f->kind);
    terminal_print(out, STYLE_PLAIN, "%s\n", f->message);
    print_source_line(c->memory, out, f);

    const lesson *teacher = course_lesson_on(c->lessons, f->topic);
    const char *detail = f->detail;
    if (teacher)
        detail = pool_format(c->memory, "%s%sSee lesson %s.", detail,
                             text_ends_with(detail, ".") ? " "
                             : *detail                   ? "\n"
                                                         : "",
                             teacher->number);
    terminal_print_lines(out, 2, detail);
    if (*f->trial)
        terminal_print(out, STYLE_PLAIN, "  Smallest case that shows it: %s.\n", f->trial);
    terminal_print_lines(out, 2, f->trial_detail);
}

void report_text_findings(const report_context *c, FILE *out, const findings *list)
{
    for (size_t i = 0; i < list->count && i < FINDINGS_SHOWN; i++) {
        fputs(i ? "\n" : "", out);
        print_finding(c, out, &list->items[i]);
    }
    if (list->count > FINDINGS_SHOWN)
        fprintf(out, "\n... and %zu more. Mend the first one first.\n",
                list->count - FINDINGS_SHOWN);
}

/* One wrong index in an exercise shows on every line that uses it. The first tells the story. */
static findings fold_by_kind(pool *p, const findings *list)
{
    findings folded = {0};
    for (size_t i = 0; i < list->count;) {
        finding *first = POOL_PUSH(p, folded.items, folded.count);
        *first = list->items[i++];
        const char *lines = "";
        for (; i < list->count && list->items[i].line > 0 &&
               strcmp(list->items[i].kind, first->kind) == 0 &&
               strcmp(first->kind, "over-budget") != 0;
             i++)
            lines = pool_format(p, "%s%s%d", lines, *lines ? ", " : "", list->items[i].line);
        if (*lines)
            first->detail =
                pool_format(p, "%s%sThere is more of this kind at line%s %s.", first->detail,
                            *first->detail ? "\n" : "", strchr(lines, ',') ? "s" : "", lines);
    }
    return folded;
}

static void print_next_steps(const report_context *c, FILE *out, const check_options *options,
                             const verdict *v)
{
    const exercise *x = v->subject;
    const char *page = pool_format(c->memory, "%s/%s.md", x->parent->folder, x->name);
    fputc('\n', out);
    if (v->status == VERDICT_ERROR)
        fprintf(out,
                "  Warpup could not judge this exercise. That says nothing about your code.\n");
    else
        terminal_print(out, STYLE_PLAIN, "  Read:    %s\n", path_from(page, c->site->here));
    if (v->status == VERDICT_FAILED && options->from.kind == ORIGIN_STUDENT)
        terminal_print(out, STYLE_PLAIN, "  Hint:    %s\n", report_command(c, "hint", x));
    terminal_print(out, STYLE_PLAIN, "  Repeat:  %s\n\n", report_repeat_command(c, options, x));
}

void report_text_verdict(const report_context *c, FILE *out, const check_options *options,
                         const verdict *v)
{
    static const style looks[] = {STYLE_GOOD, STYLE_BAD, STYLE_WARNING};
    terminal_print(out, looks[v->status], "%-8s", verdict_name(v->status));
    terminal_print(out, STYLE_PLAIN, "%s%s\n", v->subject->id,
                   options->target.is_gpu ? " (GPU)" : "");
    if (*v->warnings) {
        terminal_print(out, STYLE_WARNING, "  The compiler warns:\n");
        terminal_print_lines(out, 4, v->warnings);
    }
    if (v->status != VERDICT_PASSED) {
        fputc('\n', out);
        terminal_print_lines(out, 2, v->trouble ? v->trouble : "");
        findings folded = fold_by_kind(c->memory, &v->found);
        report_text_findings(c, out, &folded);
        print_next_steps(c, out, options, v);
    }
    fflush(out);
}

void report_text_brief(FILE *out, const verdict *v)
{
    terminal_print(out, STYLE_BAD, "%-8s", verdict_name(v->status));
    terminal_print(out, STYLE_PLAIN, "%s (%s)\n", v->subject->id, v->found.items[0].kind);
    fflush(out);
}

void report_text_summary(FILE *out, const check_report *report)
{
    size_t passed_count = 0;
    for (size_t i = 0; i < report->verdict_count; i++)
        passed_count += report->verdicts[i].status == VERDICT_PASSED;
    const backend *target = &report->options.target;
    terminal_print(out, STYLE_BOLD, "%zu of %zu passed on the %s.", passed_count,
                   report->verdict_count, target->is_gpu ? target->device_name : "simulator");
    fputs(target->is_gpu ? " A GPU compares results only: budgets went unchecked.\n" : "\n", out);
}
