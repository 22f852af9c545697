/* What `--profile` shows: after the times, the simulator's counts by kernel and source line. */
#include "report/profile.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "base/files.h"
#include "base/terminal.h"

typedef struct {
    const char *upper, *lower;
    counter_id counted;
} column;

static const column kernel_columns[] = {
    {"load", "requests", COUNTER_LOAD_REQUESTS},
    {"load", "sectors", COUNTER_LOAD_SECTORS},
    {"store", "requests", COUNTER_STORE_REQUESTS},
    {"store", "sectors", COUNTER_STORE_SECTORS},
    {"shared", "requests", COUNTER_SHARED_REQUESTS},
    {"bank", "conflicts", COUNTER_BANK_CONFLICTS},
    {"global", "atomics", COUNTER_GLOBAL_ATOMICS},
    {"shared", "atomics", COUNTER_SHARED_ATOMICS},
    {"divergent", "branches", COUNTER_DIVERGENT_BRANCHES},
    {0},
};

static const column copy_columns[] = {
    {"", "copies", COUNTER_COPIES},
    {"bytes to", "device", COUNTER_BYTES_TO_DEVICE},
    {"bytes to", "host", COUNTER_BYTES_TO_HOST},
    {"bytes on", "device", COUNTER_BYTES_ON_DEVICE},
    {0},
};

typedef struct {
    const char *name;
    counters spent;
} kernel_total;

static uint64_t sectors_of(const counters *spent)
{
    return spent->of[COUNTER_LOAD_SECTORS] + spent->of[COUNTER_STORE_SECTORS] +
           spent->of[COUNTER_ATOMIC_SECTORS];
}

static int costliest_first(const void *left, const void *right)
{
    const kernel_total *a = left, *b = right;
    if (sectors_of(&a->spent) != sectors_of(&b->spent))
        return sectors_of(&a->spent) > sectors_of(&b->spent) ? -1 : 1;
    return strcmp(a->name, b->name);
}

static int in_source_order(const void *left, const void *right)
{
    const sim_line *a = left, *b = right;
    int by_kernel = strcmp(a->kernel, b->kernel), by_file = strcmp(a->file, b->file);
    return by_kernel ? by_kernel : by_file ? by_file : (a->line > b->line) - (a->line < b->line);
}

static kernel_total *kernel_totals(pool *p, const sim_report *report, size_t *count)
{
    kernel_total *totals = pool_zeroed(p, report->launch_count, sizeof *totals);
    string_list names = {0};
    for (const sim_launch *l = report->launches; l < report->launches + report->launch_count; l++) {
        size_t i = list_add_once(p, &names, l->kernel);
        totals[i].name = l->kernel;
        counters_add(&totals[i].spent, &l->spent);
    }
    *count = names.count;
    qsort(totals, *count, sizeof *totals, costliest_first);
    return totals;
}

static sim_line *sorted_lines(pool *p, const sim_report *report)
{
    sim_line *lines = pool_zeroed(p, report->line_count, sizeof *lines);
    for (size_t i = 0; i < report->line_count; i++)
        lines[i] = report->lines[i];
    qsort(lines, report->line_count, sizeof *lines, in_source_order);
    return lines;
}

static bool has_any(const column *columns, const counters *spent)
{
    while (columns->lower && !spent->of[columns->counted])
        columns++;
    return columns->lower != NULL;
}

static int width_of(const column *c, const counters *total)
{
    int digits = snprintf(NULL, 0, "%llu", (unsigned long long)total->of[c->counted]);
    return total->of[c->counted] ? 2 + (digits > 9 ? digits : 9) : 0;
}

/* A column whose total is 0 is left out. Without counts, this prints one row of the headings. */
static void print_row(FILE *out, const column *columns, const counters *total,
                      const counters *spent, bool is_upper, const char *label)
{
    for (const column *c = columns; c->lower; c++) {
        unsigned long long sum = total->of[c->counted];
        int width = width_of(c, total);
        if (sum && !spent)
            terminal_print(out, STYLE_DIM, "%*s", width, is_upper ? c->upper : c->lower);
        else if (sum && spent->of[c->counted])
            fprintf(out, "%*llu", width, (unsigned long long)spent->of[c->counted]);
        else if (sum)
            fprintf(out, "%*s", width, "-");
    }
    terminal_print(out, STYLE_PLAIN, "%s%s\n", *label ? "  " : "", label);
}

/* Prints the lines of one kernel; or, for NULL, of the whole program. */
static void print_table(const report_context *c, FILE *out, const column *columns,
                        const counters *total, const sim_report *report, const char *kernel)
{
    if (!has_any(columns, total))
        return;
    const sim_line *lines = sorted_lines(c->memory, report);
    print_row(out, columns, total, NULL, true, "");
    print_row(out, columns, total, NULL, false, "");
    size_t shown = 0;
    for (const sim_line *l = lines; l < lines + report->line_count; l++) {
        if ((kernel && strcmp(l->kernel, kernel) != 0) || !has_any(columns, &l->spent))
            continue;
        print_row(out, columns, total, &l->spent, false,
                  profile_place(c->memory, l->file, l->line));
        shown++;
    }
    if (shown > 1)
        print_row(out, columns, total, total, false, "in all");
}

/* Columns that would not fit beside the lines' names go in further tables. */
static void print_tables(const report_context *c, FILE *out, const kernel_total *k,
                         const sim_report *report)
{
    size_t label_width = 0;
    for (const sim_line *l = report->lines; l < report->lines + report->line_count; l++)
        if (strcmp(l->kernel, k->name) == 0)
            label_width = MAX(label_width, strlen(profile_place(c->memory, l->file, l->line)));
    for (const column *next = kernel_columns; next->lower;) {
        column fitting[COUNT_OF(kernel_columns)] = {*next};
        int room = PROFILE_WIDTH - 2 - (int)label_width - width_of(next++, &k->spent);
        for (int i = 1; next->lower && (room -= width_of(next, &k->spent)) >= 0; i++)
            fitting[i] = *next++;
        print_table(c, out, fitting, &k->spent, report, k->name);
    }
}

void profile_print(const report_context *c, FILE *out, const sim_report *report)
{
    if (report->card.name) {
        profile_print_times(c, out, report);
        terminal_print(out, STYLE_BOLD, "\nCounts, which are exact\n");
    }
    size_t count;
    const kernel_total *totals = kernel_totals(c->memory, report, &count);
    for (const kernel_total *k = totals; k < totals + count; k++) {
        unsigned long long launches = k->spent.of[COUNTER_LAUNCHES],
                           threads = k->spent.of[COUNTER_THREADS];
        const char *sums =
            pool_format(c->memory, "%llu launch%s, %llu thread%s, %llu warp instructions", launches,
                        launches == 1 ? "" : "es", threads, text_plural(threads),
                        (unsigned long long)k->spent.of[COUNTER_INSTRUCTIONS]);
        const char *name = profile_kernel_name(c->memory, k->name, PROFILE_WIDTH - 1);
        terminal_print(out, STYLE_BOLD, "\n%s", name);
        fprintf(out, ":%s%s\n", strlen(name) + 2 + strlen(sums) > PROFILE_WIDTH ? "\n  " : " ",
                sums);
        print_tables(c, out, k, report);
    }
    const uint64_t *spent = report->spent.of;
    terminal_print(out, STYLE_BOLD, "\nCopied");
    fprintf(out, ": %llu bytes to the device, %llu to the host\n",
            (unsigned long long)spent[COUNTER_BYTES_TO_DEVICE],
            (unsigned long long)spent[COUNTER_BYTES_TO_HOST]);
    print_table(c, out, copy_columns, &report->spent, report, NULL);
    if (count)
        terminal_print(out, STYLE_DIM,
                       "\nA request is one warp's access. With 4 bytes for each thread, 4 sectors\n"
                       "a request is the least.\n");
}

void profile_json_counters(json *j, const counters *spent, counter_id first, counter_id last)
{
    for (counter_id id = first; id <= last; id++)
        json_int(j, counter_name(id), (long long)spent->of[id]);
}

void profile_json(const report_context *c, json *j, const sim_report *report)
{
    const sim_line *lines = sorted_lines(c->memory, report);
    json_open(j, "profile", '{');
    profile_json_counters(j, &report->spent, COUNTER_LAUNCHES, COUNTER_DIVERGENT_BRANCHES);
    if (report->card.name)
        profile_json_times(c, j, report);
    json_open(j, "lines", '[');
    for (const sim_line *l = lines; l < lines + report->line_count; l++) {
        json_open(j, NULL, '{');
        json_string(j, "kernel", *l->kernel ? l->kernel : NULL);
        json_string(j, "file", path_from(l->file, c->site->here));
        json_int(j, "line", l->line);
        profile_json_counters(j, &l->spent, COUNTER_LAUNCHES, COUNTER_DIVERGENT_BRANCHES);
        json_number(j, "predicted_us", (double)l->spent.of[COUNTER_PREDICTED_NS] / 1000);
        json_close(j, '}');
    }
    json_close(j, ']');
    json_close(j, '}');
}
