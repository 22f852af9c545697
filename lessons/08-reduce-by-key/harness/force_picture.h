/* Draws the bodies from the front, each with the total force on it. */
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/text.h"
#include "contacts.h"
#include "demo/svg.h"

#define MARGIN 40.0
#define HEADING_HEIGHT 56.0
#define MAX_WIDTH 1000.0
#define MAX_HEIGHT 700.0

typedef struct {
    double x0, y0, x1, y1;
} extent;

static extent extent_of(const Body *bodies, int body_count)
{
    extent e = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const Body *b = bodies; b < bodies + body_count; b++)
        e = (extent){fmin(e.x0, (double)b->position.x - b->radius),
                     fmin(e.y0, (double)b->position.y - b->radius),
                     fmax(e.x1, (double)b->position.x + b->radius),
                     fmax(e.y1, (double)b->position.y + b->radius)};
    return e;
}

/* The bodies and their totals, and where they lie in the picture. */
typedef struct {
    const Body *bodies;
    const Vec3 *totals;
    const int *push_counts;
    int body_count;
    double largest_total;
    extent plane;
    double scale; // Pixels for each metre.
} scene;

static double picture_x(const scene *s, int body)
{
    return MARGIN + (s->bodies[body].position.x - s->plane.x0) * s->scale;
}

static double picture_y(const scene *s, int body)
{
    return HEADING_HEIGHT + MARGIN + (s->plane.y1 - s->bodies[body].position.y) * s->scale;
}

static void draw_bodies(svg *picture, const scene *s, bool touching, svg_style style)
{
    svg_set_style(picture, style);
    for (int b = 0; b < s->body_count; b++)
        if ((s->push_counts[b] > 0) == touching)
            svg_circle(picture, picture_x(s, b), picture_y(s, b),
                       fmax(s->bodies[b].radius * s->scale, 1));
}

static void draw_totals(svg *picture, const scene *s)
{
    double longest = fmin(fmax(2 * s->bodies[0].radius * s->scale, 12), MARGIN);
    svg_set_style(picture, (svg_style){.stroke = "#d9480f", .stroke_width = longest / 16});
    for (int b = 0; b < s->body_count; b++) {
        if (s->totals[b].x == 0 && s->totals[b].y == 0)
            continue;
        double x = picture_x(s, b);
        double y = picture_y(s, b);
        svg_line(picture, x, y, x + s->totals[b].x / s->largest_total * longest,
                 y - s->totals[b].y / s->largest_total * longest);
    }
}

/* Returns false, with errno set, if the file cannot be written. */
static bool draw_forces(const char *path, scene *s, int contact_count)
{
    s->plane = extent_of(s->bodies, s->body_count);
    double width = s->plane.x1 - s->plane.x0;
    double height = s->plane.y1 - s->plane.y0;
    s->scale = fmin(MAX_WIDTH / width, MAX_HEIGHT / height);
    if (!isfinite(s->scale))
        s->scale = 1; // The radius is lost in the rounding of the position.
    char *heading =
        text_format("%d contact%s among %d sphere%s", contact_count, text_plural(contact_count),
                    s->body_count, text_plural(s->body_count));
    svg *picture = svg_create(MAX_WIDTH + 2 * MARGIN,
                              HEADING_HEIGHT + height * s->scale + 2 * MARGIN, heading);
    svg_set_style(picture, (svg_style){.fill = "#212529"});
    svg_text(picture, MARGIN, 36, 18, heading);
    svg_text(picture, MARGIN, 58, 14,
             "A line from a centre is the total force on that sphere. Grey ones touch nothing.");
    free(heading);
    draw_bodies(picture, s, false, (svg_style){"#dee2e6", "#868e96", 0.6, 0});
    draw_bodies(picture, s, true, (svg_style){"#d0ebff", "#1864ab", 0.6, 0});
    draw_totals(picture, s);
    return svg_save(picture, path);
}
