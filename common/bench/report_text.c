/* A benchmark as a table, in which a column that no row fills is left out. */
#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "bench/results.h"

enum { COLUMN_COUNT = 14 };

static const char *const headings[COLUMN_COUNT] = {
    "ms",       "vs C",   "GB/s",   "of copy",  "steps/s", "same bits", "predicted us",
    "launches", "allocs", "copied", "requests", "sectors", "atomics",   "conflicts"};

typedef struct {
    const char *of[COLUMN_COUNT]; // NULL or "" where there is nothing to show.
} cells;

const char *bench_show_number(pool *p, double number)
{
    if (!isfinite(number))
        return "";
    int decimals = number > 0 && number < 100 ? 2 - (int)floor(log10(number)) : 0;
    return pool_format(p, "%.*f", decimals, number);
}

const char *bench_show_size(pool *p, int size)
{
    bool is_power = size >= 65536 && (size & (size - 1)) == 0;
    return pool_format(p, is_power ? "2^%d" : "%d", is_power ? ilogb(size) : size);
}

const char *bench_show_place(pool *p, const bench_report *report)
{
    if (report->device)
        return pool_format(p, "%s, CUDA %s", report->device, report->nvcc_version);
    if (report->predicted_for)
        return pool_format(p, "no GPU: %s. Times are predicted for the %s", report->no_gpu,
                           report->predicted_for);
    return pool_format(p, "no GPU: %s", report->no_gpu);
}

void bench_print_heading(pool *p, FILE *out, const bench_report *report)
{
    terminal_print(out, STYLE_BOLD, "%s\n", bench_show_place(p, report));
    if (report->device)
        terminal_print(out, STYLE_PLAIN, "Medians of checked versions. C runs on one core: %s.\n",
                       report->processor);
    else if (report->predicted_for)
        fputs("The simulator checks each version at a reduced size, counts, and predicts. Nothing "
              "on the\n"
              "device is measured, and the host's own work is left out.\n",
              out);
    else
        fputs("The simulator checks each version at a small size, and counts. Nothing is timed.\n",
              out);
}

static const char *with_unit(pool *p, double number, const char *unit)
{
    return isfinite(number) ? pool_format(p, "%s%s", bench_show_number(p, number), unit) : "";
}

static cells cells_of(pool *p, const version_result *v)
{
    static const char *const answers[] = {"", "no", "yes"};
    if (v->status == OUTCOME_TIMED)
        return (cells){{with_unit(p, v->ms, ""), with_unit(p, v->speedup, "x"),
                        with_unit(p, v->gb_s, ""), with_unit(p, v->copy_percent, "%"),
                        with_unit(p, v->steps_s, ""), answers[v->same_bits]}};
    const uint64_t *of = v->spent.of;
    const double counts[] = {(double)of[COUNTER_LAUNCHES],
                             (double)of[COUNTER_ALLOCATIONS],
                             v->bytes_copied,
                             (double)(of[COUNTER_LOAD_REQUESTS] + of[COUNTER_STORE_REQUESTS]),
                             v->sectors,
                             (double)of[COUNTER_GLOBAL_ATOMICS],
                             (double)of[COUNTER_BANK_CONFLICTS]};
    const size_t count = sizeof counts / sizeof *counts;
    cells row = {0};
    row.of[COLUMN_COUNT - count - 1] = bench_show_number(p, 1000 * v->predicted_ms);
    for (size_t i = 0; i < count && v->status == OUTCOME_COUNTED && !v->on_host; i++)
        row.of[COLUMN_COUNT - count + i] = pool_format(p, "%.0f", counts[i]);
    return row;
}

static void print_cells(FILE *out, const char *const *row, const int *widths, style look)
{
    int last = COLUMN_COUNT - 1;
    while (last >= 0 && !(row[last] && *row[last]))
        last--;
    for (int i = 0; i <= last; i++)
        if (widths[i])
            terminal_print(out, look, "  %*s", widths[i], row[i] ? row[i] : "");
    fputc('\n', out);
}

static void print_reason(FILE *out, const version_result *v)
{
    int first_length = (int)strcspn(v->reason, "\n");
    bool is_bad = v->status != OUTCOME_SKIPPED;
    terminal_print(out, is_bad ? STYLE_BAD : STYLE_DIM, "  %s: %.*s\n", outcome_names[v->status],
                   first_length, v->reason);
    if (v->reason[first_length] && v->reason[first_length + 1])
        terminal_print_lines(out, 4, v->reason + first_length + 1);
}

/* A student's row is right under the version that it follows. */
static const char *row_title(const version_result *v)
{
    return v->role == ROLE_STUDENT ? "  yours" : v->title;
}

static void print_rows(pool *p, FILE *out, const bench_result *b)
{
    int title_width = 0, widths[COLUMN_COUNT] = {0};
    cells *rows = pool_zeroed(p, b->version_count, sizeof *rows), top = {0};
    for (size_t i = 0; i < b->version_count; i++) {
        rows[i] = cells_of(p, &b->versions[i]);
        title_width = (int)fmax(title_width, (double)strlen(row_title(&b->versions[i])));
        for (int k = 0; k < COLUMN_COUNT; k++) {
            if (!rows[i].of[k] || !*rows[i].of[k])
                continue;
            top.of[k] = headings[k];
            widths[k] = (int)fmax(widths[k], fmax(strlen(headings[k]), strlen(rows[i].of[k])));
        }
    }
    fprintf(out, "  %*s", title_width, "");
    print_cells(out, top.of, widths, STYLE_DIM);
    for (size_t i = 0; i < b->version_count; i++) {
        const version_result *v = &b->versions[i];
        terminal_print(out, STYLE_PLAIN, "  %-*s", title_width, row_title(v));
        if (v->reason)
            print_reason(out, v);
        else if (v->status == OUTCOME_COUNTED && v->on_host)
            terminal_print(out, STYLE_DIM, "  right, and all on the host\n");
        else
            print_cells(out, rows[i].of, widths, STYLE_PLAIN);
    }
}

static const char *title_of(const bench_result *b, const char *name)
{
    const version_result *v = bench_version(b, name);
    return v ? v->title : name;
}

static const char *describe_target(pool *p, const bench_result *b, const target_spec *t)
{
    const char *title = title_of(b, t->version);
    double ratio = bench_target_ratio(b, t);
    if (t->kind == TARGET_REPEATS)
        return pool_format(p, "%s: the same bits on every run", title);
    if (t->kind == TARGET_SPEED && strcmp(t->against, "copy") == 0)
        return pool_format(p, "%s: %.1f%% of the copy (at least %g%%)", title, 100 * ratio,
                           100 * t->limit);
    return pool_format(p, "%s: %.2f times the %s of %s (at %s %g)", title, ratio,
                       target_kind_names[t->kind], title_of(b, t->against),
                       t->kind == TARGET_TIME ? "most" : "least", t->limit);
}

static void print_footnotes(pool *p, FILE *out, const bench_result *b)
{
    for (const version_result *v = b->versions; v < b->versions + b->version_count; v++) {
        for (size_t i = 0; i < v->figure_count; i++)
            terminal_print(out, STYLE_PLAIN, "%s %s %.6g",
                           i ? "," : pool_format(p, "  %s:", v->title),
                           pool_replace(p, v->figures[i].name, "_", " "), v->figures[i].value);
        fputs(v->figure_count ? "\n" : "", out);
    }
    if (isfinite(b->copy_ms))
        fprintf(out, "  A copy of %.0f MiB within the card: %.0f GB/s\n", b->copy_bytes / (2 << 20),
                b->copy_gb_s);
    for (const target_spec *t = b->targets; t < b->targets + b->target_count; t++) {
        yes_or_no met = bench_target_met(b, t);
        if (met == ANSWER_UNKNOWN)
            continue;
        terminal_print(out, met == ANSWER_YES ? STYLE_GOOD : STYLE_WARNING, "  Target%s %s",
                       b->size == b->full_size ? "" : " for the full size",
                       met == ANSWER_YES ? "met." : "missed.");
        terminal_print(out, STYLE_PLAIN, " %s\n", describe_target(p, b, t));
    }
}

void bench_print_table(pool *p, FILE *out, const bench_result *b)
{
    terminal_print(out, STYLE_BOLD, "\n%s", b->id);
    terminal_print(out, STYLE_PLAIN, ": %s, %s%s\n", b->title, b->work,
                   b->was_shrunk ? " (shrunk to fit the memory)" : "");
    if (b->trouble) {
        print_reason(out, &(version_result){.status = OUTCOME_FAILED, .reason = b->trouble});
        return;
    }
    print_rows(p, out, b);
    print_footnotes(p, out, b);
    if (!isfinite(b->copy_ms) && b->version_count && b->versions[0].status == OUTCOME_TIMED)
        fputs("  This is all plain C, so these are real times, by the host's clock.\n", out);
    fflush(out);
}
