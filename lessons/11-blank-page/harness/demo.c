/* Draws a robot's track, with each fix in the colour of its speed. */
#include "kit/picture.h"

enum { FIX_COUNT = 240, MAX_COUNT = 1000000, MAX_DRAWN = 3000, WIDTH = 800, HEIGHT = 560 };

/* Fix i has its x at stride * i + x. */
typedef struct {
    int floats, stride, x, y;
} layout;

static layout layout_for(int n)
{
    (void)n; // Some variants have no use for it.
    return (layout){.floats = 2, .stride = 2, .x = 0, .y = 1};
}

void demo_prepare(demo *d, trial *t)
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

void demo_present(demo *d, trial *t)
{
    static const char *const colours[] = {"#0969da", "#1a7f37", "#bf8700", "#cf222e"};
    int n = trial_int(t, "n");
    layout at = layout_for(n);
    const float *track = trial_array(t, "track");
    const float *speeds = trial_result(t, "speeds", n, sizeof(float));
    axis across = axis_between(0, 1), up = axis_between(0, 1), pace = axis_between(0, 3.999);
    for (int i = 0; i < n; i++) {
        if (!isfinite(speeds[i]))
            demo_fail("fix %d has no finite speed. warpup check will say more.", i);
        axis_cover(&across, track[at.stride * i + at.x]);
        axis_cover(&up, track[at.stride * i + at.y]);
        axis_cover(&pace, speeds[i]);
    }
    demo_report_int(d, "fixes", "Fixes", n);
    demo_report_number(d, "least_speed", "Least speed (m/s)", pace.low);
    demo_report_number(d, "top_speed", "Top speed (m/s)", pace.high);

    svg *picture = demo_picture(d, WIDTH, HEIGHT, "A track of %d fix%s", n, n == 1 ? "" : "es");
    DEMO_CAPTION(picture, "From %.3g m/s in blue, through green and yellow, to %.3g m/s in red.",
                 pace.low, pace.high);
    axes_fit(&across, &up, DEMO_MARGIN, DEMO_HEADING, WIDTH - 2 * DEMO_MARGIN,
             HEIGHT - DEMO_HEADING - DEMO_MARGIN);
    for (int i = 0; i < n; i += sample_stride(n, MAX_DRAWN)) {
        svg_set_style(picture, (svg_style){.fill = colours[(int)axis_place(pace, speeds[i])]});
        svg_circle(picture, axis_place(across, track[at.stride * i + at.x]),
                   axis_place(up, track[at.stride * i + at.y]), 3.5);
    }
}
