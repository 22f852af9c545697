#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "demo/point_file.h"
#include "demo/svg.h"
#include "kit/demo.h"

enum { MAX_SIDE = 256, MAX_POINT_COUNT = 1000000, SPOT_COUNT = 14, POINT_HEAT = 100 };
enum { SLICE_PIXELS = 720, MARGIN = 30, HEADING = 80 };

typedef struct {
    int side[3];
} box;

static int cell_at(const box *b, int x, int y, int z)
{
    return (z * b->side[1] + y) * b->side[0] + x;
}

static box read_size(const demo *d)
{
    double sides[3] = {48, 30, 12};
    demo_option_numbers(d, "size", sides, 3);
    box b;
    for (int axis = 0; axis < 3; axis++) {
        if (sides[axis] < 3 || sides[axis] > MAX_SIDE || sides[axis] != floor(sides[axis]))
            demo_refuse("--size takes whole numbers from 3 to %d, not %g", MAX_SIDE, sides[axis]);
        b.side[axis] = (int)sides[axis];
    }
    return b;
}

static void add_random_spots(trial *t, const box *b, float *heat)
{
    for (int spot = 0; spot < SPOT_COUNT; spot++) {
        int x = 1 + trial_random_below(t, b->side[0] - 2);
        int y = 1 + trial_random_below(t, b->side[1] - 2);
        heat[cell_at(b, x, y, b->side[2] / 2)] += POINT_HEAT;
    }
}

/* The points are stretched along each axis to fill the inside of the box. */
static void add_points(const demo *d, const box *b, float *heat)
{
    point_request request = {demo_option(d, "input"), "x,y,z", demo_option(d, "columns"),
                             MAX_POINT_COUNT};
    point_table table;
    char *error;
    if (!point_file_read(&request, &table, &error))
        demo_refuse("%s", error);

    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < 3 * table.point_count; i++) {
        low[i % 3] = fmin(low[i % 3], table.values[i]);
        high[i % 3] = fmax(high[i % 3], table.values[i]);
    }
    for (size_t i = 0; i < table.point_count; i++) {
        int at[3];
        for (int axis = 0; axis < 3; axis++) {
            double span = high[axis] - low[axis];
            double share = span > 0 ? (table.values[3 * i + axis] - low[axis]) / span : 0.5;
            at[axis] = 1 + (int)lround(share * (b->side[axis] - 3));
        }
        heat[cell_at(b, at[0], at[1], at[2])] += POINT_HEAT;
    }
    free(table.values);
}

void demo_prepare(demo *d, trial *t)
{
    box b = read_size(d);
    int cell_count = b.side[0] * b.side[1] * b.side[2];
    trial_set_int(t, "nx", b.side[0]);
    trial_set_int(t, "ny", b.side[1]);
    trial_set_int(t, "nz", b.side[2]);
    trial_set_int(t, "cells", cell_count);
    trial_set_int(t, "steps", demo_option_int(d, "steps", 20, 0, 100000));
    float *heat = trial_add_array(t, "heat", cell_count, sizeof(float));
    if (demo_option(d, "input"))
        add_points(d, &b, heat);
    else if (demo_option(d, "columns"))
        demo_refuse("--columns needs --input");
    else
        add_random_spots(t, &b, heat);
}

/* From black through red and yellow to white, as metal glows. */
static void paint_cell(svg *picture, double x, double y, double size, double warmth)
{
    int channel[3];
    for (int c = 0; c < 3; c++)
        channel[c] = (int)(255 * fmin(fmax(3 * warmth - c, 0), 1));
    char colour[32];
    snprintf(colour, sizeof colour, "#%02x%02x%02x", channel[0], channel[1], channel[2]);
    svg_set_style(picture, (svg_style){.fill = colour, .stroke = colour, .stroke_width = 0.5});
    svg_rectangle(picture, x, y, size, size);
}

static void draw(const char *path, const box *b, const float *heat, int step_count)
{
    int nx = b->side[0], ny = b->side[1], z = b->side[2] / 2;
    const float *slice = heat + cell_at(b, 0, 0, z);
    double hottest = 0, size = (double)SLICE_PIXELS / (nx > ny ? nx : ny);
    for (int i = 0; i < nx * ny; i++)
        hottest = fmax(hottest, slice[i]);

    char title[96], caption[128];
    snprintf(title, sizeof title, "A box of %d by %d by %d cells at step %d", nx, ny, b->side[2],
             step_count);
    snprintf(caption, sizeof caption,
             "The plane z = %d, with x to the right and y upwards. Black is 0 and white is %.3g.",
             z, hottest);
    svg *picture = svg_create(SLICE_PIXELS + 2 * MARGIN, HEADING + ny * size + MARGIN, title);
    svg_set_style(picture, (svg_style){.fill = "#1f2328"});
    svg_text(picture, MARGIN, 38, 20, title);
    svg_text(picture, MARGIN, 62, 13, caption);
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++)
            paint_cell(picture, MARGIN + x * size, HEADING + (ny - 1 - y) * size, size,
                       hottest > 0 ? slice[y * nx + x] / hottest : 0);
    if (!svg_save(picture, path))
        demo_refuse("cannot write %s: %s", path, strerror(errno));
}

void demo_present(demo *d, trial *t)
{
    int cell_count = trial_int(t, "cells");
    const float *before = trial_array(t, "heat");
    const float *after = trial_result(t, "after", cell_count, sizeof(float));
    double heat_before = 0, heat_after = 0, hottest = 0;
    for (int i = 0; i < cell_count; i++) {
        if (!isfinite(after[i]))
            demo_fail("cell %d holds no finite number. warpup check will say more.", i);
        heat_before += before[i];
        heat_after += after[i];
        hottest = fmax(hottest, after[i]);
    }
    demo_report_int(d, "cells", "Cells", cell_count);
    demo_report_int(d, "steps", "Steps", trial_int(t, "steps"));
    demo_report_number(d, "heat_before", "Heat at the start", heat_before);
    demo_report_number(d, "heat_after", "Heat still in the box", heat_after);
    demo_report_number(d, "hottest", "Hottest cell", hottest);

    box b = read_size(d);
    if (demo_option(d, "out"))
        draw(demo_option(d, "out"), &b, after, trial_int(t, "steps"));
}
