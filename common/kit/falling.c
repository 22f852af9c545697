#include "kit/falling.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "demo/point_file.h"
#include "demo/svg.h"

enum { CLOUD_COUNT = 300, MAX_COUNT = 1000000, MAX_DRAWN = 3000 };
enum { WIDTH = 800, HEIGHT = 560, MARGIN = 30, HEADING = 70, AXIS = 90 };

typedef struct {
    double left, right, bottom, top;
} box;

static falling *read_positions(const demo *d, trial *t, int *n)
{
    point_request request = {demo_option(d, "input"), "x,y", demo_option(d, "columns"), MAX_COUNT};
    point_table table;
    char *error;
    if (!point_file_read(&request, &table, &error))
        demo_refuse("%s", error);
    *n = (int)table.point_count;
    falling *particles = trial_scratch(t, table.point_count, sizeof(falling));
    for (size_t i = 0; i < table.point_count; i++)
        particles[i] = (falling){.x = table.values[2 * i], .y = table.values[2 * i + 1]};
    free(table.values);
    return particles;
}

static falling *make_cloud(const demo *d, trial *t, int *n)
{
    if (demo_option(d, "columns"))
        demo_refuse("--columns needs --input");
    *n = CLOUD_COUNT;
    falling *particles = trial_scratch(t, CLOUD_COUNT, sizeof(falling));
    for (int i = 0; i < CLOUD_COUNT; i++) {
        particles[i].x = trial_random_between(t, 0, 40);
        particles[i].y = 20 + 3 * sinf(particles[i].x / 4) + trial_random_between(t, -2, 2);
    }
    return particles;
}

falling *falling_prepare(const demo *d, trial *t, int *n)
{
    falling *particles = demo_option(d, "input") ? read_positions(d, t, n) : make_cloud(d, t, n);
    for (int i = 0; i < *n; i++)
        particles[i].velocity = trial_random_between(t, 2, 20);
    return particles;
}

static box bounds_of(const falling *particles, int n)
{
    box b = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (const falling *p = particles; p < particles + n; p++)
        b = (box){fmin(b.left, p->x), fmax(b.right, p->x), fmin(b.bottom, fminf(p->y, p->y_after)),
                  fmax(b.top, fmaxf(p->y, p->y_after))};
    return b;
}

static double share(double value, double low, double high)
{
    return high > low ? (value - low) / (high - low) : 0.5;
}

static double pixel_y(const box *b, double y)
{
    return HEIGHT - MARGIN - share(y, b->bottom, b->top) * (HEIGHT - HEADING - 2 * MARGIN);
}

static void draw_axis(svg *picture, const box *b)
{
    for (int tick = 0; tick <= 4; tick++) {
        double y = b->bottom + (b->top - b->bottom) * tick / 4;
        char label[32];
        snprintf(label, sizeof label, "%.4g m", y);
        svg_set_style(picture, (svg_style){.stroke = "#e2e6ea", .stroke_width = 1});
        svg_line(picture, AXIS, pixel_y(b, y), WIDTH - MARGIN, pixel_y(b, y));
        svg_set_style(picture, (svg_style){.fill = "#57606a"});
        svg_text(picture, MARGIN, pixel_y(b, y) + 4, 12, label);
    }
}

static void draw_particle(svg *picture, const box *b, const falling *p)
{
    double x = AXIS + share(p->x, b->left, b->right) * (WIDTH - AXIS - MARGIN);
    svg_set_style(picture, (svg_style){.fill = "#8c959f",
                                       .stroke = "#8c959f",
                                       .stroke_width = 1,
                                       .transparency = 0.6});
    svg_line(picture, x, pixel_y(b, p->y), x, pixel_y(b, p->y_after));
    svg_circle(picture, x, pixel_y(b, p->y), 1.5);
    svg_set_style(picture, (svg_style){.fill = "#0969da"});
    svg_circle(picture, x, pixel_y(b, p->y_after), 2.5);
}

static void draw(const char *path, const falling *particles, int n, double seconds)
{
    int stride = (n + MAX_DRAWN - 1) / MAX_DRAWN;
    char title[96], caption[96];
    snprintf(title, sizeof title, "%d particle%s after %g s", n, n == 1 ? "" : "s", seconds);
    snprintf(caption, sizeof caption, "Grey: where each began. Blue: where it is now.%s",
             stride > 1 ? " Only a sample is drawn." : "");
    svg *picture = svg_create(WIDTH, HEIGHT, title);
    svg_set_style(picture, (svg_style){.fill = "#1f2328"});
    svg_text(picture, MARGIN, 38, 20, title);
    svg_text(picture, MARGIN, 62, 13, caption);

    box b = bounds_of(particles, n);
    draw_axis(picture, &b);
    for (int i = 0; i < n; i += stride)
        draw_particle(picture, &b, &particles[i]);
    if (!svg_save(picture, path))
        demo_refuse("cannot write %s: %s", path, strerror(errno));
}

void falling_present(demo *d, const falling *particles, int n, double seconds)
{
    double fall = 0, velocity = 0;
    for (int i = 0; i < n; i++) {
        if (!isfinite(particles[i].y_after))
            demo_fail("particle %d has no finite height. warpup check will say more.", i);
        fall += (double)particles[i].y - particles[i].y_after;
        velocity += particles[i].velocity;
    }
    demo_report_int(d, "particles", "Particles", n);
    demo_report_number(d, "seconds", "Time (s)", seconds);
    demo_report_number(d, "mean_velocity", "Mean velocity (m/s)", velocity / n);
    demo_report_number(d, "mean_fall", "Mean fall (m)", fall / n);
    if (demo_option(d, "out"))
        draw(demo_option(d, "out"), particles, n, seconds);
}
