/* Shows a grid at work: each particle in the colour of the block of 128 that covers it. */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "demo/svg.h"
#include "kit/falling.h"
#include "particles.h"

enum { BLOCK_SIZE = 128, MAX_DRAWN = 3000, BLOCKS_DRAWN = 4, THREADS_IN_ROW = 32 };
enum { WIDTH = 800, HEIGHT = 620, MARGIN = 30, SKY_TOP = 90, SKY_HEIGHT = 400, GRID_TOP = 545 };

typedef struct {
    const Particle *before, *after;
    int n, block_count;
} frame;

typedef struct {
    double low, high;
} range;

void demo_prepare(demo *d, trial *t)
{
    int n;
    const falling *start = falling_prepare(d, t, &n);
    Particle *particles = trial_add_array(t, "particles", n, sizeof(Particle));
    for (int i = 0; i < n; i++)
        particles[i] = (Particle){.x = start[i].x, .y = start[i].y, .velocity = start[i].velocity};
    // Generated particles go from left to right, so that each block's share is one band.
    for (int i = 0; i < n && !demo_option(d, "input"); i++)
        particles[i].x = (float)i;
    trial_set_int(t, "n", n);
    trial_set_float(t, "frame_ms", (float)demo_option_int(d, "frame-ms", 1000, 1, 60000));
}

static bool moved(const frame *f, int i)
{
    return f->after[i].y != f->before[i].y;
}

static const char *colour_of(const frame *f, int i)
{
    static const char *const blocks[] = {"#0969da", "#1a7f37", "#8250df", "#9a6700"};
    return moved(f, i) ? blocks[(size_t)(i / BLOCK_SIZE) % COUNT_OF(blocks)] : "#cf222e";
}

static range widened(range r, double value)
{
    return (range){fmin(r.low, value), fmax(r.high, value)};
}

static double share(range r, double value)
{
    return r.high > r.low ? (value - r.low) / (r.high - r.low) : 0.5;
}

static void draw_particles(svg *picture, const frame *f)
{
    range across = {INFINITY, -INFINITY}, up = across;
    for (int i = 0; i < f->n; i++) {
        across = widened(across, f->before[i].x);
        up = widened(widened(up, f->before[i].y), f->after[i].y);
    }
    for (int i = 0; i < f->n; i += (f->n + MAX_DRAWN - 1) / MAX_DRAWN) {
        double x = MARGIN + share(across, f->before[i].x) * (WIDTH - 2 * MARGIN);
        double from = SKY_TOP + (1 - share(up, f->before[i].y)) * SKY_HEIGHT;
        double to = SKY_TOP + (1 - share(up, f->after[i].y)) * SKY_HEIGHT;
        const char *colour = colour_of(f, i);
        svg_set_style(picture,
                      (svg_style){.stroke = colour, .stroke_width = 1, .transparency = 0.7});
        svg_line(picture, x, from, x, to);
        svg_set_style(picture, (svg_style){.fill = colour});
        svg_circle(picture, x, to, 2.5);
    }
}

static void draw_block(svg *picture, const frame *f, int block, double left)
{
    const double cell = 5.5;
    int first = block * BLOCK_SIZE;
    char label[64];
    snprintf(label, sizeof label, "Block %d: i = %d to %d", block, first, first + BLOCK_SIZE - 1);
    svg_set_style(picture, (svg_style){.fill = "#1f2328"});
    svg_text(picture, left, GRID_TOP + 8, 11, label);
    for (int thread = 0; thread < BLOCK_SIZE; thread++) {
        int i = first + thread, row = thread / THREADS_IN_ROW, column = thread % THREADS_IN_ROW;
        svg_set_style(picture, (svg_style){.fill = i < f->n ? colour_of(f, i) : "#d0d7de"});
        svg_rectangle(picture, left + column * cell, GRID_TOP + 16 + row * cell, cell - 1,
                      cell - 1);
    }
}

static void draw(const char *path, const frame *f)
{
    char title[96];
    snprintf(title, sizeof title, "%d particle%s, in %d block%s of %d threads", f->n,
             text_plural(f->n), f->block_count, text_plural(f->block_count), BLOCK_SIZE);
    svg *picture = svg_create(WIDTH, HEIGHT, title);
    svg_set_style(picture, (svg_style){.fill = "#1f2328"});
    svg_text(picture, MARGIN, 38, 20, title);
    svg_text(picture, MARGIN, 62, 13,
             f->n > MAX_DRAWN ? "A sample, in the colours of their blocks. Red: it did not move."
                              : "Each particle has the colour of its block. Red: it did not move.");
    int first_drawn = f->block_count > BLOCKS_DRAWN ? f->block_count - BLOCKS_DRAWN : 0;
    svg_text(picture, MARGIN, GRID_TOP - 16, 13,
             first_drawn ? "The last blocks needed, a square for each thread. Grey: a spare thread."
                         : "The blocks needed, a square for each thread. Grey: a spare thread.");
    draw_particles(picture, f);
    const double block_width = (WIDTH - 2.0 * MARGIN) / BLOCKS_DRAWN;
    for (int block = first_drawn; block < f->block_count; block++)
        draw_block(picture, f, block, MARGIN + (block - first_drawn) * block_width);
    if (!svg_save(picture, path))
        demo_refuse("cannot write %s: %s", path, strerror(errno));
}

void demo_present(demo *d, trial *t)
{
    int n = trial_int(t, "n"), moved_count = 0;
    frame f = {trial_array(t, "particles"), trial_result(t, "particles", n, sizeof(Particle)), n,
               (n + BLOCK_SIZE - 1) / BLOCK_SIZE};
    for (int i = 0; i < n; i++) {
        if (!isfinite(f.after[i].y))
            demo_fail("particle %d has no finite height. warpup check will say more.", i);
        moved_count += moved(&f, i);
    }
    demo_report_int(d, "particles", "Particles", n);
    demo_report_number(d, "seconds", "Time (s)", trial_float(t, "frame_ms") / 1000.0);
    demo_report_int(d, "moved", "Particles that moved", moved_count);
    demo_report_int(d, "blocks", "Blocks of 128 needed", f.block_count);
    demo_report_int(d, "spare_threads", "Spare threads in the last",
                    f.block_count * BLOCK_SIZE - n);
    if (demo_option(d, "out"))
        draw(demo_option(d, "out"), &f);
}
