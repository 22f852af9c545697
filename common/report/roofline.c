/* A roofline in characters: speed against operations for each byte, both on logarithmic scales. */
#include <math.h>
#include <string.h>

#include "base/terminal.h"
#include "report/profile.h"

enum { ROWS_A_DECADE = 3, DECADES_UP = 4, ROW_COUNT = ROWS_A_DECADE * DECADES_UP + 1 };
enum { COLUMNS_A_DECADE = 12, DECADES_ACROSS = 5, LEFT_POWER = -2 };
enum { COLUMN_COUNT = COLUMNS_A_DECADE * DECADES_ACROSS + 1, LABEL_WIDTH = 8 };

typedef struct {
    char cells[ROW_COUNT][COLUMN_COUNT + 1];
    const char *roof_names[ROW_COUNT];
    int top_power;
} plot;

static double operations_of(const prediction *t)
{
    return (double)t->fp32_operations + (double)t->fp64_operations + (double)t->tensor_operations;
}

/* Of the kind of arithmetic that it does most. */
static double peak_for(const sim_card *card, const prediction *t)
{
    return 2 * (double)t->tensor_operations > operations_of(t) ? card->tensor_gflop_s
           : t->fp64_operations > t->fp32_operations           ? card->fp64_gflop_s
                                                               : card->fp32_gflop_s;
}

/* The bytes are those that pass L1. Small data stays in L2, and DRAM's would be none. */
roofline_point roofline_place(const sim_card *card, const prediction *time)
{
    double each =
        operations_of(time) / fmax(fmax((double)time->l2_bytes, (double)time->dram_bytes), 1);
    return (roofline_point){each, operations_of(time) / fmax((double)time->total_ns, 1),
                            fmin(each * card->dram_gb_s, peak_for(card, time))};
}

static int clamped(double position, int count)
{
    return (int)fmin(fmax(round(position), 0), count - 1);
}

static int row_of(const plot *g, double gflop_s)
{
    return clamped((g->top_power - log10(gflop_s)) * ROWS_A_DECADE, ROW_COUNT);
}

static void draw_roof(plot *g, const sim_card *card, double peak, const char *name)
{
    for (int column = 0; column < COLUMN_COUNT; column++) {
        double fed = card->dram_gb_s * pow(10, LEFT_POWER + (double)column / COLUMNS_A_DECADE);
        char *cell = &g->cells[row_of(g, fmin(fed, peak))][column];
        if (*cell != '.')
            *cell = fed < peak ? '.' : '-';
    }
    const char **label = &g->roof_names[row_of(g, peak)];
    *label = *label ? *label : name;
}

/* One that would hide another goes beside it. */
static void draw_kernel(plot *g, roofline_point at, char letter)
{
    char *row = g->cells[row_of(g, at.gflop_s)];
    int column =
        clamped((log10(at.operations_per_byte) - LEFT_POWER) * COLUMNS_A_DECADE, COLUMN_COUNT);
    int step = column < COLUMN_COUNT / 2 ? 1 : -1;
    while (row[column] >= 'A')
        column += step;
    row[column] = letter;
}

static void print_plot(pool *p, FILE *out, plot *g)
{
    terminal_print(out, STYLE_DIM, "%*s\n", LABEL_WIDTH, "GFLOP/s");
    for (int row = 0; row < ROW_COUNT; row++) {
        bool has_tick = row % ROWS_A_DECADE == 0;
        int power = g->top_power - row / ROWS_A_DECADE;
        terminal_print(out, STYLE_DIM, "%*s %c", LABEL_WIDTH,
                       has_tick ? pool_format(p, "%.*f", power < 0 ? -power : 0, pow(10, power))
                                : "",
                       has_tick ? '+' : '|');
        for (int end = COLUMN_COUNT; end > 0 && g->cells[row][end - 1] == ' ';)
            g->cells[row][--end] = '\0';
        for (const char *at = g->cells[row]; *at;) {
            int length = *at >= 'A' ? 1 : (int)strspn(at, " .-");
            terminal_print(out, *at >= 'A' ? STYLE_WARNING : STYLE_PLAIN, "%.*s", length, at);
            at += length;
        }
        if (g->roof_names[row])
            terminal_print(out, STYLE_DIM, " %s", g->roof_names[row]);
        fputc('\n', out);
    }
    text ticks = {0}, numbers = {0};
    for (int decade = 0; decade < DECADES_ACROSS; decade++) {
        text_printf(&ticks, "+%.*s", COLUMNS_A_DECADE - 1, "--------------------");
        text_printf(&numbers, "%-*g", COLUMNS_A_DECADE, pow(10, LEFT_POWER + decade));
    }
    terminal_print(out, STYLE_DIM,
                   "%*s%s+\n%*s%s%g\n%*sfloating-point operations for each byte of global memory\n",
                   LABEL_WIDTH + 2, "", text_string(&ticks), LABEL_WIDTH + 2, "",
                   text_string(&numbers), pow(10, LEFT_POWER + DECADES_ACROSS), LABEL_WIDTH + 6,
                   "");
    text_free(&ticks);
    text_free(&numbers);
}

void roofline_print(pool *p, FILE *out, const sim_card *card, const sim_kernel *kernels,
                    size_t count)
{
    double highest = 0;
    const char *absent = "";
    bool has_doubles = false;
    for (size_t i = 0; i < count; i++) {
        const prediction *t = &kernels[i].time;
        if (operations_of(t) > 0)
            highest = fmax(highest, fmax(peak_for(card, t), card->fp32_gflop_s));
        else
            absent = pool_format(p, "%s%s%c", absent, *absent ? ", " : "", 'A' + (int)i);
        has_doubles = has_doubles || t->fp64_operations > t->fp32_operations;
    }
    if (highest < 1)
        return;
    plot g = {.top_power = (int)ceil(log10(highest))};
    for (int row = 0; row < ROW_COUNT; row++)
        memset(g.cells[row], ' ', COLUMN_COUNT);
    draw_roof(&g, card, card->fp32_gflop_s, "float");
    if (highest > card->fp32_gflop_s)
        draw_roof(&g, card, highest, "tensor");
    if (has_doubles)
        draw_roof(&g, card, card->fp64_gflop_s, "double");
    for (size_t i = 0; i < count; i++)
        if (operations_of(&kernels[i].time) > 0)
            draw_kernel(&g, roofline_place(card, &kernels[i].time), (char)('A' + i));

    terminal_print(out, STYLE_BOLD, "\nRoofline\n");
    print_plot(p, out, &g);
    terminal_print_within(
        out, 2, PROFILE_WIDTH,
        pool_format(
            p,
            "On the slope, DRAM's %.0f GB/s is the limit, and on the flat, arithmetic. Far below "
            "both, something else is.%s",
            card->dram_gb_s,
            *absent ? pool_format(p, " No floating-point work, so not drawn: %s.", absent) : ""));
}
