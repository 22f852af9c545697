/* Counts a cloud's particles by layer, scans the counts, and draws all three side by side. */
#include "kit/demo.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "census.h"
#include "demo/point_file.h"
#include "demo/svg.h"

enum { CLOUD_COUNT = 2000, MAX_COUNT = 1000000, MAX_DRAWN = 4000, MAX_LABELLED_LAYERS = 32 };
enum { MARGIN = 30, TOP = 90, PANEL_WIDTH = 280, PANEL_HEIGHT = 420, LABEL_WIDTH = 50 };
enum { WIDTH = 4 * MARGIN + 3 * PANEL_WIDTH, HEIGHT = TOP + PANEL_HEIGHT + MARGIN };

typedef struct {
    const float *x, *y; // From 0 to 1, and from 0 to layer_count.
    const int *counts, *offsets;
    int n, layer_count, fullest;
} census;

static point_table read_points(const demo *d)
{
    point_request request = {demo_option(d, "input"), "x,y", demo_option(d, "columns"), MAX_COUNT};
    point_table table;
    char *error;
    if (!point_file_read(&request, &table, &error))
        demo_refuse("%s", error);
    return table;
}

/* Two round puffs, a large one above a small one. */
static point_table make_cloud(trial *t)
{
    point_table table = {trial_scratch(t, CLOUD_COUNT, 2 * sizeof(float)), CLOUD_COUNT};
    for (size_t i = 0; i < CLOUD_COUNT; i++) {
        bool is_low = i % 3 == 0;
        float angle = trial_random_between(t, 0, 6.2832f);
        float reach = (is_low ? 3.0f : 5.0f) * powf(trial_random_between(t, 0, 1), 0.7f);
        table.values[2 * i] = (is_low ? 0.0f : 4.0f) + reach * cosf(angle);
        table.values[2 * i + 1] = (is_low ? 0.0f : 7.5f) + reach * sinf(angle);
    }
    return table;
}

/* Stretches one column of the table to reach from 0 to just under `size`. */
static void add_stretched(trial *t, const char *name, const point_table *table, int column,
                          int size)
{
    const float *values = table->values + column;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < table->point_count; i++) {
        low = fmin(low, values[2 * i]);
        high = fmax(high, values[2 * i]);
    }
    float *stretched = trial_add_array(t, name, table->point_count, sizeof(float));
    for (size_t i = 0; i < table->point_count; i++) {
        double share = high > low ? (values[2 * i] - low) / (high - low) : 0.5;
        stretched[i] = fminf((float)(share * size), nextafterf((float)size, 0));
    }
}

void demo_prepare(demo *d, trial *t)
{
    int layer_count = demo_option_int(d, "layers", 20, 1, MAX_LAYER_COUNT);
    bool from_file = demo_option(d, "input") != NULL;
    if (!from_file && demo_option(d, "columns"))
        demo_refuse("--columns needs --input");
    point_table table = from_file ? read_points(d) : make_cloud(t);
    trial_set_int(t, "n", (int)table.point_count);
    trial_set_int(t, "layer_count", layer_count);
    add_stretched(t, "x", &table, 0, 1);
    add_stretched(t, "y", &table, 1, layer_count);
    if (from_file)
        free(table.values);
}

static double panel_left(int panel)
{
    return MARGIN + panel * (PANEL_WIDTH + MARGIN);
}

static double pixel_y(const census *c, double y)
{
    return TOP + PANEL_HEIGHT * (1 - y / c->layer_count);
}

static svg_style layer_style(int layer)
{
    return (svg_style){.fill = layer % 2 ? "#54aeff" : "#0969da"};
}

/* A bar from `start` to `start + count` on a scale that ends at `limit`, with `label` after it. */
static void draw_bar(svg *picture, const census *c, int panel, int layer, int start, int limit,
                     int label)
{
    double scale = (double)(PANEL_WIDTH - LABEL_WIDTH) / limit;
    double left = panel_left(panel) + start * scale, width = c->counts[layer] * scale;
    svg_set_style(picture, layer_style(layer));
    svg_rectangle(picture, left, pixel_y(c, layer + 1), width,
                  (double)PANEL_HEIGHT / c->layer_count);
    if (c->layer_count > MAX_LABELLED_LAYERS)
        return;
    char number[16];
    snprintf(number, sizeof number, "%d", label);
    svg_set_style(picture, (svg_style){.fill = "#57606a"});
    svg_text(picture, left + width + 5, pixel_y(c, layer + 0.5) + 4, 11, number);
}

static void draw(const char *path, const census *c)
{
    static const char *const headings[] = {"The particles", "Counts: how many in each layer",
                                           "Offsets: how many below each layer"};
    char title[96];
    snprintf(title, sizeof title, "%d particle%s in %d layer%s", c->n, c->n == 1 ? "" : "s",
             c->layer_count, c->layer_count == 1 ? "" : "s");
    svg *picture = svg_create(WIDTH, HEIGHT, title);
    svg_set_style(picture, (svg_style){.fill = "#1f2328"});
    svg_text(picture, MARGIN, 38, 20, title);
    for (int panel = 0; panel < 3; panel++) {
        svg_set_style(picture, (svg_style){.fill = "#1f2328"});
        svg_text(picture, panel_left(panel), TOP - 12, 13, headings[panel]);
        svg_set_style(picture, (svg_style){.fill = "#f6f8fa"});
        svg_rectangle(picture, panel_left(panel), TOP, PANEL_WIDTH, PANEL_HEIGHT);
    }

    for (int i = 0; i < c->n; i += (c->n + MAX_DRAWN - 1) / MAX_DRAWN) {
        svg_set_style(picture, layer_style((int)c->y[i]));
        svg_circle(picture, panel_left(0) + (double)c->x[i] * PANEL_WIDTH, pixel_y(c, c->y[i]),
                   1.6);
    }
    for (int layer = 0; layer < c->layer_count; layer++) {
        draw_bar(picture, c, 1, layer, 0, c->fullest, c->counts[layer]);
        draw_bar(picture, c, 2, layer, c->offsets[layer], c->n, c->offsets[layer]);
    }
    if (!svg_save(picture, path))
        demo_refuse("cannot write %s: %s", path, strerror(errno));
}

void demo_present(demo *d, trial *t)
{
    census c = {.x = trial_array(t, "x"), .y = trial_array(t, "y")};
    c.n = trial_int(t, "n");
    c.layer_count = trial_int(t, "layer_count");
    c.counts = trial_result(t, "counts", c.layer_count, sizeof(int));
    c.offsets = trial_result(t, "offsets", c.layer_count, sizeof(int));

    int *counts = trial_scratch(t, c.layer_count, sizeof(int));
    int *offsets = trial_scratch(t, c.layer_count, sizeof(int));
    count_layers_on_cpu(counts, c.layer_count, c.y, c.n);
    exclusive_scan_on_cpu(offsets, counts, c.layer_count);
    for (int layer = 0; layer < c.layer_count; layer++) {
        if (c.counts[layer] != counts[layer] || c.offsets[layer] != offsets[layer])
            demo_fail("layer %d is not as on the CPU: `warpup check 07` shows a small case", layer);
        c.fullest = counts[layer] > c.fullest ? counts[layer] : c.fullest;
    }

    demo_report_int(d, "particles", "Particles", c.n);
    demo_report_int(d, "layers", "Layers", c.layer_count);
    demo_report_int(d, "fullest", "In the fullest layer", c.fullest);
    demo_report_int(d, "counted", "Total of the scan", trial_result_int(t, "total"));
    if (demo_option(d, "out"))
        draw(demo_option(d, "out"), &c);
}
