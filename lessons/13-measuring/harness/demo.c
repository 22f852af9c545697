/* Draws time against size for a kernel and two copies, as the student's stopwatch gave them. */
#include "kit/picture.h"

enum { JOB_COUNT = 3, LEFT = DEMO_MARGIN + 60, WIDTH = 600, HEIGHT = 360, LABEL_WIDTH = 150 };
enum { BOTTOM = DEMO_HEADING + HEIGHT };
#define FAINT_INK "#57606a"

static const struct {
    const char *key, *label, *colour;
} jobs[JOB_COUNT] = {
    {"pageable_us", "Ordinary upload, µs", "#cf222e"},
    {"pinned_us", "Pinned upload, µs", "#9a6700"},
    {"kernel_us", "Kernel, µs", "#0969da"},
};

void demo_prepare(demo *d, trial *t)
{
    if (demo_option(d, "input"))
        demo_refuse("this demo times jobs of its own, and reads no --input");
    trial_set_int(t, "size_count", demo_option_int(d, "power", 20, 4, 26) + 1);
}

static void draw_axes(svg *picture, axis x, axis y)
{
    for (int power = (int)y.low; power <= y.high; power++) {
        svg_set_style(picture, (svg_style){.stroke = "#d0d7de", .stroke_width = 1});
        svg_line(picture, LEFT, axis_place(y, power), LEFT + WIDTH, axis_place(y, power));
        svg_label(picture, DEMO_MARGIN, axis_place(y, power) + 4, 12, FAINT_INK, "%g µs",
                  pow(10, power));
    }
    for (int power = 0; power <= x.high; power += 4)
        svg_label(picture, axis_place(x, power) - 3 - power, BOTTOM + 20, 12, FAINT_INK, "%d",
                  1 << power);
    svg_label(picture, LEFT + WIDTH / 2.0 - 20, BOTTOM + 42, 13, DEMO_INK, "Floats");
}

static double decades(float ms)
{
    return log10(1000.0 * ms);
}

void demo_present(demo *d, trial *t)
{
    int size_count = trial_int(t, "size_count"), last = size_count - 1;
    const float *times = trial_result(t, "times", (size_t)JOB_COUNT * size_count, sizeof(float));
    axis x = {LEFT, LEFT + WIDTH, 0, last}, y = axis_between(BOTTOM, DEMO_HEADING);
    for (int i = 0; i < JOB_COUNT * size_count; i++) {
        if (!(times[i] > 0 && isfinite(times[i])))
            demo_fail("your stopwatch gave %g ms: `warpup check 13/time-with-events` shows why",
                      times[i]);
        axis_cover(&y, floor(decades(times[i])));
        axis_cover(&y, ceil(decades(times[i])));
    }
    svg *picture = demo_picture(d, LEFT + WIDTH + LABEL_WIDTH, BOTTOM + 60,
                                "Time against size, by your stopwatch");
    DEMO_CAPTION(picture, "Where a line is flat, starting the job costs more than doing it. "
                          "Without a GPU, the times are predicted.");
    draw_axes(picture, x, y);
    demo_report_int(d, "floats", "Floats, at the largest size", 1 << last);

    double label_y = 0;
    for (int job = 0; job < JOB_COUNT; job++, times += size_count) {
        const char *colour = jobs[job].colour;
        svg_set_style(picture, (svg_style){.fill = colour, .stroke = colour, .stroke_width = 2});
        for (int power = 0; power <= last; power++) {
            double top = axis_place(y, decades(times[power]));
            svg_circle(picture, axis_place(x, power), top, 2.5);
            if (power < last)
                svg_line(picture, axis_place(x, power), top, axis_place(x, power + 1),
                         axis_place(y, decades(times[power + 1])));
        }
        label_y = fmax(axis_place(y, decades(times[last])) + 4, label_y + 15);
        svg_label(picture, LEFT + WIDTH + 10, label_y, 12, colour, "%s", jobs[job].label);
        demo_report_number(d, jobs[job].key, jobs[job].label, 1000.0 * times[last]);
    }
}
