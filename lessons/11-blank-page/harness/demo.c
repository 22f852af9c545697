/* Draws a panel for each of four exercises. One that has no results yet stays blank. */
#include "kit/picture.h"
#include "long-shadows.h"
#include "random_sky.h"

enum { FIX_COUNT = 160, MAX_COUNT = 1000000, MAX_DRAWN = 3000, PLOT_COUNT = 192 };
/* The map and the sky are both grids of so many cells, each so many pixels wide. */
enum { NX = 48, NY = 32, CELL = 8, PLACE_GAP = 25, CLUSTER_COUNT = 300 };
enum { PANEL_WIDTH = NX * CELL, PANEL_HEIGHT = NY * CELL, PANEL_HEADING = 40 };

/* Fix i has its x at stride * i + x. */
typedef struct {
    int floats, stride, x, y;
} layout;

static layout layout_for(int n)
{
    (void)n; // Some variants have no use for it.
    return (layout){.floats = 2, .stride = 2, .x = 0, .y = 1};
}

static void prepare_track(demo *d, trial *t)
{
    int n = FIX_COUNT;
    const float *points = demo_points(d, t, "x,y", MAX_COUNT, &n);
    layout at = layout_for(n);
    float *track = trial_add_array(t, "track", (size_t)at.floats * n, sizeof *track);
    for (int i = 0; i < n; i++) {
        // A figure of eight, which is quick through the middle and slow in the bends.
        float angle = 2 * (float)M_PI * (float)i / (float)n;
        track[at.stride * i + at.x] = points ? points[2 * i] : 30 * sinf(angle);
        track[at.stride * i + at.y] = points ? points[2 * i + 1] : 15 * sinf(2 * angle);
    }
    trial_set_int(t, "n", n);
    trial_set_float(t, "interval", 0.5f);
}

static void prepare_grids(trial *t)
{
    float *heights = trial_add_array(t, "heights", NX * NY, sizeof *heights);
    Place *places = trial_add_array(t, "places", NX * NY, sizeof *places);
    for (int y = 0; y < NY; y++)
        for (int x = 0; x < NX; x++) {
            // A crater with a ragged rim, on a plain.
            float across = (float)x - NX / 2.0f, up = (float)y - NY / 2.0f;
            float off_rim = hypotf(across / 1.4f, up) - 9 - sinf(5 * atan2f(up, across));
            heights[y * NX + x] = 60 * expf(-off_rim * off_rim / 8) + trial_random_between(t, 0, 2);
            places[y * NX + x] = (Place){PLACE_GAP * across, PLACE_GAP * up};
        }
    trial_set_int(t, "nx", NX);
    trial_set_int(t, "ny", NY);
    list_random_sky(t, trial_add_array(t, "sky", CLUSTER_COUNT, sizeof(ListedCluster)),
                    CLUSTER_COUNT, (Glow){0, 0, SKY_RADIUS, 0});
}

static void prepare_plots(trial *t)
{
    Plot *plots = trial_add_array(t, "plots", PLOT_COUNT, sizeof *plots);
    for (int i = 0; i < PLOT_COUNT; i++)
        plots[i] = (Plot){20 + 9 * sinf((float)i / 17) + 3 * sinf((float)i / 6),
                          i % 16 == 5 ? trial_random_between(t, 5, 22) : 0};
    trial_set_int(t, "plot_count", PLOT_COUNT);
    trial_set_float(t, "drop", 0.6f);
}

void demo_prepare(demo *d, trial *t)
{
    prepare_track(d, t);
    prepare_grids(t);
    prepare_plots(t);
}

/* An exercise's results, and where to draw them. */
typedef struct {
    svg *picture;
    double left, top;
    const float *values;
    int count;
    axis share; // Takes the least value to 0, and the greatest to 1.
} panel;

static void draw_track(trial *t, panel p)
{
    static const char *const colours[] = {"#0969da", "#1a7f37", "#bf8700", "#cf222e"};
    enum { INSET = 12 };
    layout at = layout_for(p.count);
    const float *track = trial_array(t, "track");
    axis across = axis_between(0, 1), up = axis_between(0, 1);
    for (int i = 0; i < p.count; i++) {
        axis_cover(&across, track[at.stride * i + at.x]);
        axis_cover(&up, track[at.stride * i + at.y]);
    }
    axes_fit(&across, &up, p.left + INSET, p.top + INSET, PANEL_WIDTH - 2 * INSET,
             PANEL_HEIGHT - 2 * INSET);
    double lowered = (p.top + PANEL_HEIGHT - INSET - up.start) / 2;
    for (int i = 0; i < p.count; i += sample_stride(p.count, MAX_DRAWN)) {
        int pace = (int)(3.999 * axis_place(p.share, p.values[i]));
        svg_set_style(p.picture, (svg_style){.fill = colours[pace]});
        svg_circle(p.picture, axis_place(across, track[at.stride * i + at.x]),
                   axis_place(up, track[at.stride * i + at.y]) + lowered, 2.5);
    }
}

static void draw_grid(panel p, const char *least, const char *greatest)
{
    svg_set_style(p.picture, (svg_style){.fill = least});
    svg_rectangle(p.picture, p.left, p.top, PANEL_WIDTH, PANEL_HEIGHT);
    for (int y = 0; y < NY; y++)
        for (int x = 0; x < NX; x++) {
            // The root keeps a few large values from hiding all the rest.
            double strength = sqrt(axis_place(p.share, p.values[y * NX + x]));
            svg_set_style(p.picture, (svg_style){greatest, NULL, 0, 1 - strength, true});
            svg_rectangle(p.picture, p.left + x * CELL, p.top + (NY - 1 - y) * CELL, CELL, CELL);
        }
}

static void draw_ground(trial *t, panel p)
{
    (void)t;
    draw_grid(p, "#fff8e5", "#5a2d00");
}

static void draw_sky(trial *t, panel p)
{
    (void)t;
    draw_grid(p, "#0a1030", "#fff3b0");
}

static void draw_column(panel p, int i, double from, double height, const char *colour)
{
    enum { WIDTH = PANEL_WIDTH / PLOT_COUNT, PIXELS_PER_METRE = 4 };
    double low = from * PIXELS_PER_METRE;
    double high = fmin(low + fmax(height, 0) * PIXELS_PER_METRE, PANEL_HEIGHT);
    svg_set_style(p.picture, (svg_style){.fill = colour, .is_crisp = true});
    svg_rectangle(p.picture, p.left + i * WIDTH, p.top + PANEL_HEIGHT - high, WIDTH, high - low);
}

static void draw_shadows(trial *t, panel p)
{
    const Plot *plots = trial_array(t, "plots");
    for (int i = 0; i < p.count; i++) {
        draw_column(p, i, 0, plots[i].ground, "#c9a66b");
        draw_column(p, i, plots[i].ground, p.values[i], "#afb8c1");
        draw_column(p, i, plots[i].ground, plots[i].trees, "#1a7f37");
    }
}

void demo_present(demo *d, trial *t)
{
    const struct {
        const char *result, *label, *heading;
        int count;
        void (*draw)(trial *t, panel p);
    } exercises[] = {{"speeds", "Top speed", "track-speeds: from slow in blue to fast in red",
                      trial_int(t, "n"), draw_track},
                     {"roughness", "Roughest cell",
                      "rough-ground: a crater, darker where it is rougher", NX * NY, draw_ground},
                     {"shade", "Deepest shade",
                      "long-shadows: trees in green, and their shade in grey", PLOT_COUNT,
                      draw_shadows},
                     {"brightness", "Brightest place",
                      "starlight: the brightness under a tree of stars", NX * NY, draw_sky}};
    svg *picture =
        demo_picture(d, 2 * PANEL_WIDTH + 3 * DEMO_MARGIN,
                     DEMO_HEADING + 2 * (PANEL_HEIGHT + PANEL_HEADING), "From the blank page");
    int drawn_count = 0;
    for (int e = 0; e < 4; e++) {
        int column = e % 2, row = e / 2;
        panel p = {picture,
                   DEMO_MARGIN + column * (PANEL_WIDTH + DEMO_MARGIN),
                   DEMO_HEADING + 15 + row * (PANEL_HEIGHT + PANEL_HEADING),
                   trial_result(t, exercises[e].result, exercises[e].count, sizeof(float)),
                   exercises[e].count,
                   axis_between(0, 1)};
        bool is_whole = true;
        for (int i = 0; i < p.count; i++) {
            is_whole &= isfinite(p.values[i]) != 0;
            axis_cover(&p.share, p.values[i]);
        }
        svg_label(picture, p.left, p.top - 8, 13, DEMO_INK, "%s", exercises[e].heading);
        if (is_whole) {
            exercises[e].draw(t, p);
            demo_report_number(d, exercises[e].result, exercises[e].label, p.share.high);
            drawn_count++;
        } else {
            svg_label(picture, p.left + 20, p.top + PANEL_HEIGHT / 2.0, 13, "#656d76",
                      "Results are missing. warpup check will say which.");
        }
        svg_set_style(picture, (svg_style){.stroke = "#d0d7de", .stroke_width = 1});
        svg_rectangle(picture, p.left, p.top, PANEL_WIDTH, PANEL_HEIGHT);
    }
    demo_report_int(d, "panels", "Panels drawn, of 4", drawn_count);
    DEMO_CAPTION(picture, "%d of 4 panels. Each is drawn from what one file computed.",
                 drawn_count);
}
