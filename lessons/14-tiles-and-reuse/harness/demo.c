/* Counts points into an image, and draws it beside what the filter makes of it. */
#include <stdio.h>
#include <string.h>

#include "image-filter.h"
#include "kit/picture.h"

enum { SIDE = 80, STAR_COUNT = 2500, MAX_COUNT = 1000000, CELL_PIXELS = 5, GAP = 20 };
enum { BRIGHTEST = 63 }; // Of the levels of grey, from 0 for black.

static const char *filter_name(const demo *d)
{
    return demo_option(d, "filter") ? demo_option(d, "filter") : "blur";
}

/* All three are a bell, or one of its derivatives. */
static float weight(const char *filter, float dx, float dy)
{
    float r2 = dx * dx + dy * dy, bell = expf(-r2 / 3) / (3 * (float)M_PI);
    if (strcmp(filter, "blur") == 0)
        return bell;
    if (strcmp(filter, "relief") == 0)
        return (dx + dy) * bell;
    if (strcmp(filter, "edges") == 0)
        return (1 - r2 / 3) * bell;
    demo_refuse("--filter takes blur, relief or edges, not '%s'", filter);
}

static const float *spiral_galaxy(trial *t)
{
    float *points = trial_scratch(t, STAR_COUNT, 2 * sizeof *points);
    for (int i = 0; i < STAR_COUNT; i++) {
        float radius = trial_random_between(t, 0, 1), angle = 7 * radius + (float)(M_PI * (i % 2));
        float spread = trial_random_between(t, 0, 0.2f), way = trial_random_between(t, 0, 6.28f);
        points[2 * i] = radius * cosf(angle) + spread * cosf(way);
        points[2 * i + 1] = radius * sinf(angle) + spread * sinf(way);
    }
    return points;
}

void demo_prepare(demo *d, trial *t)
{
    float *weights = trial_add_array(t, "weights", FILTER_SIDE, FILTER_SIDE * sizeof *weights);
    for (int dy = -FILTER_RADIUS; dy <= FILTER_RADIUS; dy++)
        for (int dx = -FILTER_RADIUS; dx <= FILTER_RADIUS; dx++)
            *weights++ = weight(filter_name(d), (float)dx, (float)dy);

    int n = STAR_COUNT;
    const float *points = demo_points(d, t, "x,y", MAX_COUNT, &n);
    points = points ? points : spiral_galaxy(t);
    axis across = axis_between(0, 1), up = axis_between(0, 1);
    for (int i = 0; i < n; i++) {
        axis_cover(&across, points[2 * i]);
        axis_cover(&up, points[2 * i + 1]);
    }
    axes_fit(&across, &up, 0, 0, SIDE - 1, SIDE - 1);
    up.end = (SIDE - 1 - up.start) / 2; // Spare rows go half above the points, and half below.
    up.start += up.end;

    float *image = trial_add_array(t, "image", SIDE, SIDE * sizeof *image);
    for (int i = 0; i < n; i++)
        image[lround(axis_place(up, points[2 * i + 1])) * SIDE +
              lround(axis_place(across, points[2 * i]))]++;
    trial_set_int(t, "points", n);
    trial_set_int(t, "width", SIDE);
    trial_set_int(t, "height", SIDE);
    trial_set_int(t, "pixels", SIDE * SIDE);
}

/* Draws from black for the least value to white for the greatest. Returns that range. */
static axis draw_image(svg *picture, double left, const float *image)
{
    axis light = axis_between(0, 1);
    for (int i = 0; i < SIDE * SIDE; i++)
        axis_cover(&light, image[i]);

    // One grey at a time, since a style for each pixel would make the file several times larger.
    for (int level = 0; level <= BRIGHTEST; level++) {
        char colour[8];
        snprintf(colour, sizeof colour, "#%06x",
                 (unsigned char)(255 * level / BRIGHTEST) * 0x010101);
        svg_set_style(picture, (svg_style){.fill = colour, .is_crisp = true});
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                // The root keeps faint parts visible beside one crowded pixel.
                if (lround(BRIGHTEST * sqrt(axis_place(light, image[y * SIDE + x]))) == level)
                    svg_rectangle(picture, left + x * CELL_PIXELS, DEMO_HEADING + y * CELL_PIXELS,
                                  CELL_PIXELS, CELL_PIXELS);
    }
    return light;
}

void demo_present(demo *d, trial *t)
{
    const float *filtered = trial_result(t, "filtered", SIDE, SIDE * sizeof(float));
    for (int i = 0; i < SIDE * SIDE; i++)
        if (!isfinite(filtered[i]))
            demo_fail("pixel %d holds no finite number. warpup check will say more.", i);

    int n = trial_int(t, "points"), panel = SIDE * CELL_PIXELS;
    svg *picture =
        demo_picture(d, 2 * (DEMO_MARGIN + panel) + GAP, DEMO_HEADING + panel + DEMO_MARGIN,
                     "%d point%s, and the filter '%s'", COUNTED(n), filter_name(d));
    axis before = draw_image(picture, DEMO_MARGIN, trial_array(t, "image"));
    axis after = draw_image(picture, DEMO_MARGIN + panel + GAP, filtered);
    DEMO_CAPTION(picture,
                 "Left: the points in each pixel, up to %.0f. Right: your result, from %.3g in "
                 "black to %.3g in white.",
                 before.high, after.low, after.high);
    demo_report_int(d, "points", "Points", n);
    demo_report_number(d, "most_points", "Most points in a pixel", before.high);
    demo_report_number(d, "least_result", "Least filtered pixel", after.low);
    demo_report_number(d, "greatest_result", "Greatest filtered pixel", after.high);
}
