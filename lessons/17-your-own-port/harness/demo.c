/* Draws a picture beside what the student's k-means makes of it. */
#include <stdio.h>
#include <string.h>

#include "kit/picture.h"

enum { WIDTH = 96, HEIGHT = 72, PIXEL_COUNT = WIDTH * HEIGHT, ZOOM = 4, ROUNDS = 20 };

#define HEADER "P6\n96 72\n255\n"

/* A sun that sets behind two ranges of hills. */
static void paint_sunset(unsigned char *pixel, int x, int y, double phase)
{
    double down = (double)y / HEIGHT, glow = exp(-hypot(x - 62, y - 34) / 16);
    double far = 44 + 5 * sin(x / 9.0 + phase), near = 57 + 6 * sin(x / 17.0 + 2 * phase);
    double colour[3] = {40 + 300 * down + 160 * glow, 60 + 90 * down + 190 * glow,
                        160 - 130 * down + 60 * glow};
    for (int channel = 0; channel < 3; channel++) {
        double hill = (channel == 1 ? 70 : 45) + (y > near ? 3 * (near - y) : 30 + 90 * glow);
        pixel[channel] = (unsigned char)fmin(fmax(y > far ? hill : colour[channel], 0), 255);
    }
}

void demo_prepare(demo *d, trial *t)
{
    if (demo_option(d, "input"))
        demo_refuse("this demo makes its own picture. To repaint yours: warpup run k-means.cu -- "
                    "IN.ppm 8 20 OUT.ppm");
    char arguments[64];
    snprintf(arguments, sizeof arguments, "in.ppm %d %d out.ppm",
             demo_option_int(d, "colours", 8, 1, 256), ROUNDS);
    trial_add_copy(t, "arguments", arguments, strlen(arguments), 1);
    unsigned char *file = trial_add_array(t, "in.ppm", strlen(HEADER) + 3 * (size_t)PIXEL_COUNT, 1);
    memcpy(file, HEADER, sizeof HEADER);
    double phase = trial_random_between(t, 0, 6);
    for (int i = 0; i < PIXEL_COUNT; i++)
        paint_sunset(file + strlen(HEADER) + 3 * (size_t)i, i % WIDTH, i / WIDTH, phase);
}

static void draw(svg *picture, const unsigned char *pixels, double left)
{
    for (int i = 0, run; i < PIXEL_COUNT; i += run) {
        const unsigned char *pixel = pixels + 3 * (size_t)i;
        int x = i % WIDTH, y = i / WIDTH;
        for (run = 1; x + run < WIDTH && memcmp(pixel, pixel + 3 * (size_t)run, 3) == 0;)
            run++;
        char fill[sizeof "#rrggbb"];
        snprintf(fill, sizeof fill, "#%02x%02x%02x", pixel[0], pixel[1], pixel[2]);
        svg_set_style(picture, (svg_style){fill, .is_crisp = true});
        svg_rectangle(picture, left + ZOOM * x, DEMO_HEADING + ZOOM * y, ZOOM * run, ZOOM);
    }
}

void demo_present(demo *d, trial *t)
{
    size_t size_bytes = strlen(HEADER) + 3 * (size_t)PIXEL_COUNT;
    const unsigned char *before = trial_array(t, "in.ppm"),
                        *after = trial_result(t, "out.ppm", size_bytes, 1);
    if (trial_result_count(t, "out.ppm", 1) != size_bytes)
        demo_fail("your k-means wrote no picture of %d by %d pixels", WIDTH, HEIGHT);
    const char *printed = trial_result(t, "stdout", trial_result_count(t, "stdout", 1) + 1, 1);
    int round_count = 0, colour_count = demo_option_int(d, "colours", 8, 1, 256);
    for (size_t i = 0; i + 5 <= trial_result_count(t, "stdout", 1); i++)
        round_count += memcmp(printed + i, "round", 5) == 0;
    demo_report_int(d, "colours", "Colours", colour_count);
    demo_report_int(d, "rounds", "Rounds", round_count);

    svg *picture = demo_picture(d, 2 * ZOOM * WIDTH + 3 * DEMO_MARGIN,
                                DEMO_HEADING + ZOOM * HEIGHT + DEMO_MARGIN,
                                "A sunset in %d colour%s", COUNTED(colour_count));
    DEMO_CAPTION(
        picture,
        "On the left is the picture, and on the right what k-means made of it in %d round%s.",
        COUNTED(round_count));
    draw(picture, before + strlen(HEADER), DEMO_MARGIN);
    draw(picture, after + strlen(HEADER), 2 * DEMO_MARGIN + ZOOM * WIDTH);
}
