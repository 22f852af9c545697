/* The first part of a profile: predicted times by kernel and by line, and what limits each. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/files.h"
#include "base/terminal.h"
#include "findings/time_words.h"
#include "judge/port.h"
#include "report/profile.h"

enum { KERNELS_LISTED = 10, KERNELS_EXPLAINED = 5, LINES_SHOWN = 6, BARS_SHOWN = 4 };
enum { BAR_WIDTH = 30, NAME_WIDTH = 30, PLACE_WIDTH = 24, TIME_WIDTH = 8 };
#define LEAST_SHARE 0.03   // Of a kernel or a line that is worth a look.
#define NEAR_THE_LIMIT 0.3 // Of the busiest resource's time.

typedef struct {
    pool *memory;
    FILE *out;
    const sim_report *report;
    const sim_kernel *kernels; // The longest first.
    double kernels_ns, copies_ns;
    double host_ns; // Only a port's steps are counted.
} page;

static int columns_of(const char *words)
{
    int count = 0;
    for (; *words; words++)
        count += (*words & 0xc0) != 0x80;
    return count;
}

static const char *cut_to(pool *p, const char *words, size_t width)
{
    return strlen(words) > width ? pool_shorten(p, words, width - 3, "...") : words;
}

const char *profile_kernel_name(pool *p, const char *name, size_t width)
{
    if (strlen(name) <= width)
        return name;
    const char *bare = pool_format(p, "%.*s", (int)strcspn(name, "<"), name),
               *last = strrchr(bare, ':');
    return cut_to(p, last ? last + 1 : bare, width);
}

const char *profile_place(pool *p, const char *file, int line)
{
    return line ? pool_format(p, "%s:%d", cut_to(p, path_name(file), PLACE_WIDTH), line)
                : "elsewhere";
}

static int longest_kernel_first(const void *left, const void *right)
{
    const sim_kernel *a = left, *b = right;
    return a->time.total_ns != b->time.total_ns ? (a->time.total_ns < b->time.total_ns ? 1 : -1)
                                                : strcmp(a->name, b->name);
}

static page page_of(pool *p, FILE *out, const sim_report *report)
{
    sim_kernel *kernels = pool_zeroed(p, report->kernel_count + 1, sizeof *kernels);
    page g = {p, out, report, .kernels = kernels};
    for (size_t i = 0; i < report->kernel_count; i++) {
        kernels[i] = report->kernels[i];
        g.kernels_ns += (double)kernels[i].time.total_ns;
    }
    qsort(kernels, report->kernel_count, sizeof *kernels, longest_kernel_first);
    g.copies_ns = fmax((double)report->spent.of[COUNTER_PREDICTED_NS] - g.kernels_ns, 0);
    if (report->span_count)
        g.host_ns = (double)report->spans[0].spent.of[COUNTER_HOST_STEPS] * HOST_STEP_NS;
    return g;
}

static void print_time(const page *g, double ns, double whole_ns)
{
    const char *words = time_in_words(g->memory, ns);
    fprintf(g->out, "  %*s%s %4.0f%%", MAX(TIME_WIDTH - columns_of(words), 0), "", words,
            whole_ns > 0 ? 100 * ns / whole_ns : 0);
}

static void print_kernel_rows(const page *g, double all_ns)
{
    pool *p = g->memory;
    size_t count = g->report->kernel_count;
    double rest_ns = g->kernels_ns;
    terminal_print(g->out, STYLE_DIM, "\n      time share%s\n",
                   count ? " launches registers spills occupancy" : "");
    for (size_t i = 0; i < MIN(count, KERNELS_LISTED); i++) {
        const sim_kernel *k = &g->kernels[i];
        print_time(g, (double)k->time.total_ns, all_ns);
        fprintf(g->out, " %8lu %9s %6s %8.0f%%  ", k->spent.of[COUNTER_LAUNCHES],
                k->time.registers ? pool_format(p, "%lu", k->time.registers) : "?",
                k->time.spill_bytes ? pool_format(p, "%lu B", k->time.spill_bytes) : "-",
                occupancy_percent(&k->time));
        terminal_print(g->out, STYLE_WARNING, "%c", 'A' + (int)i);
        terminal_print(g->out, STYLE_PLAIN, " %s\n",
                       profile_kernel_name(p, k->name, PROFILE_WIDTH - 56));
        rest_ns -= (double)k->time.total_ns;
    }
    if (count > KERNELS_LISTED) {
        print_time(g, rest_ns, all_ns);
        fprintf(g->out, "  %zu more kernel%s\n", count - KERNELS_LISTED,
                text_plural(count - KERNELS_LISTED));
    }
}

static void print_summary(const page *g)
{
    const uint64_t *spent = g->report->spent.of;
    double allocating_ns = (double)spent[COUNTER_ALLOCATION_NS],
           elapsed_ns = (double)spent[COUNTER_ELAPSED_NS] + g->host_ns;
    double all_ns = g->kernels_ns + g->copies_ns;
    if (all_ns == 0) {
        fputs("Nothing ran on the device.\n", g->out);
        return;
    }
    all_ns += g->host_ns;
    print_kernel_rows(g, all_ns);
    if (g->copies_ns > 0) {
        print_time(g, g->copies_ns, all_ns);
        fputs("  copying and setting memory\n", g->out);
    }
    if (g->host_ns > 0) {
        print_time(g, g->host_ns, all_ns);
        fputs("  the host's own loops\n", g->out);
    }
    print_time(g, all_ns, all_ns);
    fputs("  in all, if each were timed by itself\n", g->out);
    const char *words = g->host_ns > 0 ? "A port's budgets limit the whole."
                                       : "Your host code's own time is not counted.";
    if (allocating_ns > 0)
        words = pool_format(g->memory, "%s of that is allocating and freeing. %s",
                            time_in_words(g->memory, allocating_ns), words);
    if (elapsed_ns > 0)
        terminal_print_within(
            g->out, 0, PROFILE_WIDTH,
            pool_format(g->memory,
                        "\nFrom the first call to the end, with any overlap, it takes %s. %s",
                        time_in_words(g->memory, elapsed_ns), words));
    for (size_t i = 0; i < g->report->kernel_count; i++)
        if (!g->kernels[i].time.registers) {
            fputs("ptxas did not tell every kernel's registers, so these times are rougher.\n",
                  g->out);
            break;
        }
}

static void print_bars(const page *g, const prediction *time)
{
    bool is_shown[RESOURCE_COUNT] = {0};
    for (int count = 0; count < BARS_SHOWN; count++) {
        resource next = (resource)time->limit;
        for (resource r = 0; r < RESOURCE_COUNT && count; r++)
            next =
                !is_shown[r] && (is_shown[next] || time->resource_ns[r] > time->resource_ns[next])
                    ? r
                    : next;
        double ns = (double)time->resource_ns[next];
        if (ns < NEAR_THE_LIMIT * (double)time->resource_ns[time->limit])
            break;
        is_shown[next] = true;
        int filled = (int)fmin(round(BAR_WIDTH * ns / fmax((double)time->total_ns, 1)), BAR_WIDTH);
        print_time(g, ns, (double)time->total_ns);
        fputs("  ", g->out);
        for (int i = 0; i < BAR_WIDTH; i++)
            terminal_print(g->out,
                           i >= filled ? STYLE_DIM
                           : count     ? STYLE_PLAIN
                                       : STYLE_WARNING,
                           i < filled ? "█" : "·");
        fprintf(g->out, "  %s\n", words_of_resources[next].label);
    }
}

typedef struct {
    const sim_line *line;
    double ns;
} line_time;

static int longest_line_first(const void *left, const void *right)
{
    const line_time *a = left, *b = right;
    return a->ns != b->ns ? (a->ns < b->ns ? 1 : -1) : a->line->line - b->line->line;
}

/* A host's line also has the fixed cost of its launches, which is shown with their kernels. */
static double own_ns(const page *g, const sim_line *l)
{
    const sim_kernel *any = g->kernels;
    double launch_ns = (double)any->time.resource_ns[RESOURCE_LAUNCH] /
                       (double)MAX(any->spent.of[COUNTER_LAUNCHES], 1);
    bool only_launches = l->spent.of[COUNTER_LAUNCHES] && !l->spent.of[COUNTER_COPIES];
    return only_launches ? 0
                         : (double)l->spent.of[COUNTER_PREDICTED_NS] -
                               launch_ns * (double)l->spent.of[COUNTER_LAUNCHES];
}

static void print_line(const page *g, const char *file, int line, double ns, double whole_ns,
                       int place_width)
{
    const char *source =
        pool_replace(g->memory, report_source_line(g->memory, file, line), "\t", " ");
    source += strspn(source, " ");
    print_time(g, ns, whole_ns);
    terminal_print(g->out, STYLE_DIM, "  %-*s", *source ? place_width + 2 : 0,
                   profile_place(g->memory, file, line));
    terminal_print(g->out, STYLE_PLAIN, "%s\n",
                   cut_to(g->memory, source, (size_t)(PROFILE_WIDTH - 20 - place_width)));
}

/* Prints the costliest lines of a kernel, and that of its launch; or for NULL, of the host. */
static void print_lines(const page *g, const sim_kernel *k, double whole_ns)
{
    pool *p = g->memory;
    sim_line launch = {.file = k ? k->file : "", .line = k ? k->line : 0};
    line_time *lines = pool_zeroed(p, g->report->line_count + 1, sizeof *lines);
    size_t count = 0;
    if (k)
        lines[count++] = (line_time){&launch, (double)k->time.resource_ns[RESOURCE_LAUNCH]};
    for (const sim_line *l = g->report->lines; l < g->report->lines + g->report->line_count; l++) {
        if (strcmp(l->kernel, k ? k->name : "") != 0)
            continue;
        if (k && l->line == k->line && strcmp(l->file, k->file) == 0) // As in a call of Thrust.
            lines[0].ns += own_ns(g, l);
        else
            lines[count++] = (line_time){l, own_ns(g, l)};
    }
    qsort(lines, count, sizeof *lines, longest_line_first);
    size_t shown = 0;
    int place_width = 0;
    for (; shown < MIN(count, LINES_SHOWN) && lines[shown].ns >= LEAST_SHARE * whole_ns; shown++)
        place_width =
            MAX(place_width,
                (int)strlen(profile_place(p, lines[shown].line->file, lines[shown].line->line)));
    for (size_t i = 0; i < shown; i++)
        print_line(g, lines[i].line->file, lines[i].line->line, lines[i].ns, whole_ns, place_width);
}

static const sim_finding *first_slow_note(const sim_report *report, const sim_kernel *k)
{
    for (const sim_finding *n = report->notes; n < report->notes + report->note_count; n++) {
        bool is_about = n->line == k->line && strcmp(n->file, k->file) == 0;
        for (const sim_line *l = report->lines; l < report->lines + report->line_count; l++)
            is_about |=
                l->line == n->line && !strcmp(l->file, n->file) && !strcmp(l->kernel, k->name);
        if (is_about && n->kind == KIND_SLOW)
            return n;
    }
    return NULL;
}

static void explain_kernel(const page *g, size_t index)
{
    pool *p = g->memory;
    const sim_kernel *k = &g->kernels[index];
    const prediction *time = &k->time;
    uint64_t launches = k->spent.of[COUNTER_LAUNCHES];
    terminal_print(g->out, STYLE_WARNING, "\n%c ", 'A' + (int)index);
    terminal_print(g->out, STYLE_BOLD, "%s", profile_kernel_name(p, k->name, NAME_WIDTH));
    fprintf(g->out, ": %s%s\n", time_in_words(p, (double)time->total_ns),
            launches > 1 ? pool_format(p, ", or %s a launch",
                                       time_in_words(p, (double)time->total_ns / (double)launches))
                         : "");
    const resource_words *limit = &words_of_resources[time->limit];
    const char *words = pool_format(
        p, "It is limited by %s. %s", limit->cause,
        k->is_library ? "It is Thrust's or CUB's, so make fewer calls, or pass fewer bytes."
                      : limit->remedy);
    const sim_finding *note = first_slow_note(g->report, k);
    if (note) // It knows the cause, where the remedy only guesses.
        words = pool_format(
            p,
            "It is limited by %s. Begin with line %d, where %.*s: a note below says what to try.",
            limit->cause, note->line, (int)strcspn(note->message, ":"), note->message);
    if (occupancy_holder(time) && !k->is_library)
        words = pool_format(p, "%s Occupancy is held to %.0f%% by %s.", words,
                            occupancy_percent(time), occupancy_holder(time));
    terminal_print_within(g->out, 2, PROFILE_WIDTH, words);
    terminal_print(g->out, STYLE_DIM, "  What it needs, partly at the same time:\n");
    print_bars(g, time);
    terminal_print(g->out, STYLE_DIM, "  By line:\n");
    print_lines(g, k, (double)time->total_ns);
}

void profile_print_times(const report_context *c, FILE *out, const sim_report *report)
{
    page g = page_of(c->memory, out, report);
    terminal_print(out, STYLE_BOLD, "\nTimes on the %s, predicted and not measured\n",
                   report->card.name);
    print_summary(&g);
    roofline_print(c->memory, out, &report->card, g.kernels,
                   MIN(report->kernel_count, KERNELS_LISTED));
    for (size_t i = 0; i < MIN(report->kernel_count, KERNELS_EXPLAINED); i++)
        if (i == 0 || (double)g.kernels[i].time.total_ns >= LEAST_SHARE * g.kernels_ns)
            explain_kernel(&g, i);
    if (g.copies_ns == 0)
        return;
    terminal_print(out, STYLE_BOLD, "\nCopying and setting memory");
    fprintf(out, ": %s\n", time_in_words(c->memory, g.copies_ns));
    const uint64_t *spent = report->spent.of;
    bool crosses_link = spent[COUNTER_BYTES_TO_DEVICE] || spent[COUNTER_BYTES_TO_HOST];
    if (g.copies_ns > g.kernels_ns && report->kernel_count && crosses_link)
        terminal_print_within(
            out, 2, PROFILE_WIDTH,
            "That is more than the kernels take. Keep data on the device from one "
            "step to the next, and copy the rest from pinned memory.");
    print_lines(&g, NULL, g.copies_ns);
}

void profile_json_prediction(json *j, const prediction *time)
{
    json_number(j, "predicted_us", (double)time->total_ns / 1000);
    json_string(j, "limited_by", resource_name((resource)time->limit));
    json_int(j, "registers", (long long)time->registers);
    json_int(j, "spill_bytes", (long long)time->spill_bytes);
    json_number(j, "occupancy", (double)time->resident_warps / (double)time->most_warps);
}

static void add_kernel(const report_context *c, json *j, const sim_card *card, const sim_kernel *k)
{
    static const char *const holders[] = {"warps", "blocks", "registers", "shared-memory"};
    const prediction *time = &k->time;
    json_open(j, NULL, '{');
    json_string(j, "kernel", k->name);
    json_string(j, "file", path_from(k->file, c->site->here));
    json_int(j, "line", k->line);
    json_int(j, "launches", (long long)k->spent.of[COUNTER_LAUNCHES]);
    profile_json_prediction(j, time);
    json_string(j, "occupancy_limited_by", occupancy_holder(time) ? holders[time->held_by] : NULL);
    roofline_point at = roofline_place(card, time);
    json_number(j, "operations_per_byte", at.operations_per_byte);
    json_number(j, "gflop_s", at.gflop_s);
    json_number(j, "roof_gflop_s", at.roof_gflop_s);
    json_open(j, "resources_us", '{');
    for (resource r = 0; r < RESOURCE_COUNT; r++)
        json_number(j, resource_name(r), (double)time->resource_ns[r] / 1000);
    json_close(j, '}');
    json_close(j, '}');
}

void profile_json_times(const report_context *c, json *j, const sim_report *report)
{
    page g = page_of(c->memory, NULL, report);
    json_string(j, "card", report->card.name);
    json_number(j, "predicted_us", (g.kernels_ns + g.copies_ns + g.host_ns) / 1000);
    json_number(j, "copies_us", g.copies_ns / 1000);
    json_number(j, "host_us", g.host_ns / 1000);
    json_number(j, "allocation_us", (double)report->spent.of[COUNTER_ALLOCATION_NS] / 1000);
    json_number(j, "elapsed_us", ((double)report->spent.of[COUNTER_ELAPSED_NS] + g.host_ns) / 1000);
    json_open(j, "kernels", '[');
    for (size_t i = 0; i < report->kernel_count; i++)
        add_kernel(c, j, &report->card, &g.kernels[i]);
    json_close(j, ']');
}
