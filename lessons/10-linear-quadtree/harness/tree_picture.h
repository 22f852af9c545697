/* Draws a tree that tree_fault() has passed: all its points, and below them closer views.
 */
#pragma once
#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "demo/svg.h"
#include "points.h"

#define MARGIN 24.0
#define HEADING_HEIGHT 30.0
#define PANEL_WIDTH 1100.0
#define PANEL_HEIGHT 560.0 // At most.
#define BOX_COLOUR "#d9480f"

typedef struct {
    const Point *points;
    int n;
    double radius; // Of each point, if they are discs; or 0.
    const Node *nodes;
    Square square;
    Box bounds; // Of the points.
    Box box;
} scene;

/* A part of the plane, and where it lies in the picture. */
typedef struct {
    double x0, y1; // Its top left corner in the plane.
    double scale;  // Pixels for each unit.
    double top, height;
} panel;

static panel panel_round(Box part, double spare, double top)
{
    double width = ((double)part.x1 - part.x0) * spare;
    double height = ((double)part.y1 - part.y0) * spare;
    double scale = fmin(PANEL_WIDTH / width, PANEL_HEIGHT / height);
    if (!isfinite(scale))
        scale = PANEL_HEIGHT; // The part is one point.
    double pixels = fmax(height * scale, PANEL_HEIGHT / 4);
    return (panel){((double)part.x0 + part.x1) / 2 - PANEL_WIDTH / 2 / scale,
                   ((double)part.y0 + part.y1) / 2 + pixels / 2 / scale, scale, top, pixels};
}

/* Draws as much of a rectangle as is in the panel. Returns whether any is. */
static bool draw_clipped(svg *picture, const panel *p, double x0, double y0, double x1, double y1)
{
    double left = fmax((x0 - p->x0) * p->scale, 0);
    double right = fmin((x1 - p->x0) * p->scale, PANEL_WIDTH);
    double top = fmax((p->y1 - y1) * p->scale, 0);
    double bottom = fmin((p->y1 - y0) * p->scale, p->height);
    if (left > right || top > bottom)
        return false;
    svg_rectangle(picture, MARGIN + left, p->top + top, right - left, bottom - top);
    return true;
}

static void draw_cells(svg *picture, const panel *p, const Node *nodes, int index, Square cell)
{
    bool visible =
        draw_clipped(picture, p, cell.x0, cell.y0, cell.x0 + cell.side, cell.y0 + cell.side);
    double half = cell.side / 2;
    if (!visible || nodes[index].first_child == NO_CHILDREN || half * p->scale < 1)
        return;
    for (int q = 0; q < 4; q++)
        draw_cells(picture, p, nodes, nodes[index].first_child + q,
                   (Square){cell.x0 + (q & 1) * half, cell.y0 + (q >> 1) * half, half});
}

/* One dot for each pixel that has points, which bounds the size of the file. */
static void draw_points(svg *picture, const panel *p, const scene *s, bool in_box, double radius)
{
    bool *taken = alloc_zeroed((size_t)PANEL_WIDTH * ((size_t)p->height + 1), sizeof(bool));
    for (int i = 0; i < s->n; i++) {
        double x = (s->points[i].x - p->x0) * p->scale;
        double y = (p->y1 - s->points[i].y) * p->scale;
        if (box_holds(s->box, s->points[i]) != in_box ||
            !(x >= 0 && x < PANEL_WIDTH && y >= 0 && y < p->height))
            continue;
        size_t pixel = (size_t)y * (size_t)PANEL_WIDTH + (size_t)x;
        if (!taken[pixel])
            svg_circle(picture, MARGIN + x, p->top + y,
                       s->radius > 0 ? s->radius * p->scale : radius);
        taken[pixel] = true;
    }
    free(taken);
}

static void draw_panel(svg *picture, const panel *p, const scene *s, const char *heading,
                       double dot_radius)
{
    const char *rim = s->radius > 0 ? "white" : NULL;
    svg_set_style(picture, (svg_style){.fill = "#212529"});
    svg_text(picture, MARGIN, p->top - 10, 16, heading);
    svg_set_style(picture, (svg_style){.fill = "#f8f9fa", .stroke = "#adb5bd", .stroke_width = 1});
    svg_rectangle(picture, MARGIN, p->top, PANEL_WIDTH, p->height);
    svg_set_style(picture, (svg_style){.stroke = "#868e96", .stroke_width = 0.4});
    draw_cells(picture, p, s->nodes, 0, s->square);
    svg_set_style(picture, (svg_style){"#1864ab", rim, 1, 0.2});
    draw_points(picture, p, s, false, dot_radius);
    svg_set_style(picture, (svg_style){BOX_COLOUR, rim, 1, 0});
    draw_points(picture, p, s, true, dot_radius);
    svg_set_style(picture, (svg_style){.stroke = BOX_COLOUR, .stroke_width = 1.5});
    draw_clipped(picture, p, s->box.x0, s->box.y0, s->box.x1, s->box.y1);
}

static void draw_caption(svg *picture, const panel *p, const char *words)
{
    svg_set_style(picture, (svg_style){.fill = BOX_COLOUR});
    svg_text(picture, MARGIN, p->top + p->height + 17, 14, words);
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The box round the points, but for the outermost 2% on each side. */
static Box without_outliers(const scene *s)
{
    float *xs = alloc_zeroed(s->n, sizeof(float));
    float *ys = alloc_zeroed(s->n, sizeof(float));
    for (int i = 0; i < s->n; i++) {
        xs[i] = s->points[i].x;
        ys[i] = s->points[i].y;
    }
    qsort(xs, s->n, sizeof(float), compare_floats);
    qsort(ys, s->n, sizeof(float), compare_floats);
    int low = s->n / 50;
    int high = s->n - 1 - low;
    Box most = {xs[low], ys[low], xs[high], ys[high]};
    free(xs);
    free(ys);
    return most;
}

static double top_below(const panel *p)
{
    return p->top + p->height + MARGIN + HEADING_HEIGHT;
}

/* Returns false, with errno set, if the file cannot be written. */
static bool draw_tree(const char *path, const scene *s, const char *tree_heading,
                      const char *box_heading)
{
    panel whole = panel_round(s->bounds, s->radius > 0 ? 1.15 : 1.04, MARGIN + HEADING_HEIGHT);
    panel most = panel_round(without_outliers(s), 1.2, top_below(&whole));
    bool has_outliers = s->radius == 0 && most.scale > 2 * whole.scale;
    panel close = panel_round(s->box, 1.5, top_below(has_outliers ? &most : &whole));
    const panel *last = s->radius > 0 ? &whole : &close; // Discs are large enough as they are.
    svg *picture =
        svg_create(PANEL_WIDTH + 2 * MARGIN, last->top + last->height + MARGIN, tree_heading);
    double dot_radius = s->n > 10000 ? 0.7 : 1.1;
    draw_panel(picture, &whole, s, tree_heading, dot_radius);
    if (has_outliers)
        draw_panel(picture, &most, s, "Where most of them are", dot_radius);
    if (last == &close)
        draw_panel(picture, &close, s, box_heading, 1.6);
    else
        draw_caption(picture, &whole, box_heading);
    return svg_save(picture, path);
}
