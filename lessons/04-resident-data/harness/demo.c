/* Plays bouncing particles, and draws their paths from the pictures that play handed over. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "demo/svg.h"
#include "film.h"
#include "kit/falling.h"
#include "particles.h"

enum { MAX_FRAMES = 1000, MAX_POSITIONS = 10000000, MAX_PATHS = 12, MAX_DOTS = 3000 };
enum { WIDTH = 800, HEIGHT = 520, MARGIN = 30, HEADING = 90 };

#define MAX_METRES 1e9f // Far below where the floor's push would overflow a float.

typedef struct {
    const Particle *frames[MAX_FRAMES + 1]; // The start, and then each picture.
    int n, frame_count;
    double left, right, bottom, top;
} film;

void demo_prepare(demo *d, trial *t)
{
    int n, frame_count = demo_option_int(d, "frames", 200, 1, MAX_FRAMES);
    const falling *start = falling_prepare(d, t, &n);
    if ((long long)n * frame_count > MAX_POSITIONS)
        demo_refuse("%d particles in %d frames are more than %d positions: try fewer --frames", n,
                    frame_count, MAX_POSITIONS);

    Particle *particles = trial_add_array(t, "particles", n, sizeof(Particle));
    for (int i = 0; i < n; i++) {
        if (fabsf(start[i].x) > MAX_METRES || fabsf(start[i].y) > MAX_METRES)
            demo_refuse("point %d is beyond the limit of %g m", i + 1, MAX_METRES);
        particles[i] = (Particle){start[i].x, start[i].y, start[i].velocity};
    }
    *(World *)trial_add_array(t, "worlds", 1, sizeof(World)) = (World){9.81f, 6, 200};
    trial_set_int(t, "n", n);
    trial_set_int(t, "frames", frame_count);
    trial_set_float(t, "frame_ms", 16);
}

/* The bounds take in the floor, and are never empty. */
static void find_bounds(film *f)
{
    f->left = f->frames[0][0].x;
    f->right = f->left + 1;
    f->bottom = -1;
    f->top = 1;
    for (int frame = 0; frame <= f->frame_count; frame++)
        for (const Particle *p = f->frames[frame]; p < f->frames[frame] + f->n; p++) {
            if (!isfinite(p->x) || !isfinite(p->y))
                demo_fail("frame %d was not drawn in full. warpup check will say more.", frame - 1);
            f->left = fmin(f->left, p->x);
            f->right = fmax(f->right, p->x);
            f->bottom = fmin(f->bottom, p->y);
            f->top = fmax(f->top, p->y);
        }
}

static double pixel_x(const film *f, double x)
{
    return MARGIN + (x - f->left) / (f->right - f->left) * (WIDTH - 2 * MARGIN);
}

static double pixel_y(const film *f, double y)
{
    return HEADING + (f->top - y) / (f->top - f->bottom) * (HEIGHT - HEADING - MARGIN);
}

static void draw_path(svg *picture, const film *f, int i)
{
    svg_set_style(picture, (svg_style){.stroke = "#bc4c00", .stroke_width = 1.2});
    for (int frame = 0; frame < f->frame_count; frame++) {
        const Particle *from = &f->frames[frame][i], *to = &f->frames[frame + 1][i];
        svg_line(picture, pixel_x(f, from->x), pixel_y(f, from->y), pixel_x(f, to->x),
                 pixel_y(f, to->y));
    }
}

static void draw_dots(svg *picture, const film *f, int frame, const char *colour)
{
    svg_set_style(picture, (svg_style){.fill = colour});
    for (int i = 0; i < f->n; i += (f->n + MAX_DOTS - 1) / MAX_DOTS)
        svg_circle(picture, pixel_x(f, f->frames[frame][i].x), pixel_y(f, f->frames[frame][i].y),
                   2.5);
}

static void draw(const char *path, const film *f)
{
    char title[96];
    snprintf(title, sizeof title, "%d particle%s, drawn %d time%s", f->n, f->n == 1 ? "" : "s",
             f->frame_count, f->frame_count == 1 ? "" : "s");
    svg *picture = svg_create(WIDTH, HEIGHT, title);
    svg_set_style(picture, (svg_style){.fill = "#1f2328"});
    svg_text(picture, MARGIN, 38, 20, title);
    svg_text(picture, MARGIN, 62, 13,
             "Grey: the start. Blue: the last frame. Orange: some paths, frame by frame. "
             "The band is the springy floor.");
    svg_set_style(picture, (svg_style){.fill = "#e2e6ea"});
    svg_rectangle(picture, MARGIN, pixel_y(f, 0), WIDTH - 2 * MARGIN,
                  HEIGHT - MARGIN - pixel_y(f, 0));

    draw_dots(picture, f, 0, "#afb8c1");
    for (int i = 0; i < f->n; i += (f->n + MAX_PATHS - 1) / MAX_PATHS)
        draw_path(picture, f, i);
    draw_dots(picture, f, f->frame_count, "#0969da");
    if (!svg_save(picture, path))
        demo_refuse("cannot write %s: %s", path, strerror(errno));
}

void demo_present(demo *d, trial *t)
{
    film f = {.n = trial_int(t, "n"), .frame_count = trial_int(t, "frames")};
    f.frames[0] = trial_array(t, "particles");
    const int *queued = trial_result(t, "queued_when_drawn", f.frame_count, sizeof(int));
    int overlapped_count = 0;
    for (int frame = 0; frame < f.frame_count; frame++) {
        f.frames[frame + 1] = trial_result(t, name_picture(frame).text, f.n, sizeof(Particle));
        overlapped_count += queued[frame] > frame + 1;
    }
    find_bounds(&f);

    demo_report_int(d, "particles", "Particles", f.n);
    demo_report_int(d, "frames", "Frames", f.frame_count);
    demo_report_int(d, "overlapped", "Drawn with the next queued", overlapped_count);
    if (demo_option(d, "out"))
        draw(demo_option(d, "out"), &f);
}
