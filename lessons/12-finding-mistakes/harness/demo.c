/* Draws a picture through the lens as the original makes it, as the port does, and what differs. */
#include <string.h>

#include "kit/picture.h"
// NOLINTNEXTLINE(bugprone-suspicious-include): a demo links no original.
#include "print-one-thread.original.c"

enum { NX = 48, NY = 36, CELL = 6, WIDTH = NX * CELL, HEIGHT = NY * CELL, TOP = DEMO_HEADING + 15 };

void demo_prepare(demo *d, trial *t)
{
    if (demo_option(d, "input"))
        demo_refuse("this demo makes its own picture, and takes no --input");
    trial_set_int(t, "nx", NX);
    trial_set_int(t, "ny", NY);
    trial_set_int(t, "lens_x", demo_option_int(d, "lens-x", NX / 2, -1000, 1000));
    trial_set_int(t, "lens_y", demo_option_int(d, "lens-y", NY / 2, -1000, 1000));
    trial_set_float(t, "pitch", 0.1f);
    trial_set_float(t, "falloff", 0.3f);
    float *pixels = trial_add_array(t, "pixels", (size_t)NX * NY, sizeof *pixels);
    for (int i = 0; i < NX * NY; i++)
        pixels[i] = (i % NX / 6 + i / NX / 6) % 2 ? 1 : 0.6f;
}

/* Each value is the share of `ink` in its cell. */
static void draw_panel(svg *picture, int column, const char *heading, const float *values,
                       const char *paper, const char *ink)
{
    int left = DEMO_MARGIN + column * (WIDTH + DEMO_MARGIN);
    svg_label(picture, left, TOP - 8, 13, DEMO_INK, "%s", heading);
    svg_set_style(picture, (svg_style){.fill = paper});
    svg_rectangle(picture, left, TOP, WIDTH, HEIGHT);
    for (int y = 0; y < NY; y++)
        for (int x = 0; x < NX; x++) {
            double share = fmin(fmax(values[y * NX + x], 0), 1);
            svg_set_style(picture, (svg_style){ink, NULL, 0, 1 - share, true});
            svg_rectangle(picture, left + x * CELL, TOP + y * CELL, CELL, CELL);
        }
}

void demo_present(demo *d, trial *t)
{
    float want[NX * NY], differs[NX * NY];
    memcpy(want, trial_array(t, "pixels"), sizeof want);
    darken_on_cpu(want, NX, NY,
                  (Lens){trial_int(t, "lens_x"), trial_int(t, "lens_y"), trial_float(t, "pitch"),
                         trial_float(t, "falloff")});
    const float *got = trial_result(t, "pixels", (size_t)NX * NY, sizeof *got);
    int wrong_count = 0;
    for (int i = 0; i < NX * NY; i++) {
        bool is_right = fabsf(got[i] - want[i]) <= 1e-5f * want[i];
        differs[i] = is_right ? 0 : 1;
        wrong_count += !is_right;
    }
    demo_report_int(d, "pixels", "Pixels", (long long)NX * NY);
    demo_report_int(d, "wrong", "Wrong pixels", wrong_count);

    svg *picture = demo_picture(d, 3 * WIDTH + 4 * DEMO_MARGIN, TOP + HEIGHT + DEMO_MARGIN,
                                "A chessboard through a lens");
    DEMO_CAPTION(picture, "%d of %d pixels differ. The lens is at (%d, %d).", wrong_count, NX * NY,
                 trial_int(t, "lens_x"), trial_int(t, "lens_y"));
    draw_panel(picture, 0, "The C original", want, "#000000", "#fff3d0");
    draw_panel(picture, 1, "print-one-thread.cu", got, "#000000", "#fff3d0");
    draw_panel(picture, 2, "Where they differ, in red", differs, "#eaeef2", "#cf222e");
}
