/* Draws a mesh before and after it grew, shaded, side by side and to the same scale. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

#include "trial_mesh.h"

enum { PANEL = 520, MARGIN = 20, HEADING = 56, MOST_OUTLINED = 30000 };

typedef struct {
    Mesh mesh;
    bool is_closed;  // Then the triangles that face away are hidden, and need not be drawn.
    bool inside_out; // Its triangles turn clockwise.
    const char *heading;
} Panel;

/* Doubles, so that a mesh of any size that floats can hold has a picture. */
typedef struct {
    double x, y, depth;
} Seen;

typedef struct {
    double centre_x, centre_y, scale;
} Camera;

typedef struct {
    double depth;
    int triangle;
} Layer;

/* As seen from the front right, and a little from above. Depth grows towards the viewer. */
static Seen turn_to_view(Vec3 p)
{
    const double yaw = 0.7, pitch = 0.3;
    double right = p.x * cos(yaw) - p.z * sin(yaw), near = p.x * sin(yaw) + p.z * cos(yaw);
    return (Seen){right, p.y * cos(pitch) - near * sin(pitch),
                  p.y * sin(pitch) + near * cos(pitch)};
}

static Camera camera_for(const Panel panels[2])
{
    double x0 = INFINITY, y0 = INFINITY, x1 = -INFINITY, y1 = -INFINITY;
    for (const Panel *p = panels; p < panels + 2; p++)
        for (int side = 0; side < 3 * p->mesh.triangle_count; side++) {
            Seen s = turn_to_view(p->mesh.vertices[side_start(p->mesh, side)]);
            x0 = fmin(x0, s.x);
            y0 = fmin(y0, s.y);
            x1 = fmax(x1, s.x);
            y1 = fmax(y1, s.y);
        }
    double size = fmax(x1 - x0, y1 - y0);
    return (Camera){(x0 + x1) / 2, (y0 + y1) / 2, size > 0 ? (PANEL - 2 * MARGIN) / size : 1};
}

static int compare_layers(const void *a, const void *b)
{
    const Layer *first = a, *second = b;
    if (first->depth != second->depth)
        return first->depth < second->depth ? -1 : 1;
    return first->triangle - second->triangle;
}

static void draw_triangle(FILE *file, const Panel *panel, Camera camera, Triangle t)
{
    Seen p[3];
    for (int k = 0; k < 3; k++)
        p[k] = turn_to_view(panel->mesh.vertices[t.corner[k]]);
    Seen u = {p[1].x - p[0].x, p[1].y - p[0].y, p[1].depth - p[0].depth};
    Seen v = {p[2].x - p[0].x, p[2].y - p[0].y, p[2].depth - p[0].depth};
    Seen n = {u.y * v.depth - u.depth * v.y, u.depth * v.x - u.x * v.depth, u.x * v.y - u.y * v.x};
    if (n.depth == 0 || (panel->is_closed && (n.depth < 0) != panel->inside_out))
        return;

    // The lamp is above the viewer's left shoulder, and lights whichever face is seen.
    double length = copysign(hypot(hypot(n.x, n.y), n.depth), n.depth);
    double light = fmax(0, (-0.4 * n.x + 0.55 * n.y + 0.73 * n.depth) / length);
    fprintf(file, "<path fill=\"#%02x%02x%02x\" d=\"", (int)(24 + 150 * light * light),
            (int)(66 + 160 * light), (int)(104 + 140 * light));
    for (int k = 0; k < 3; k++)
        fprintf(file, "%c%.1f %.1f", k ? 'L' : 'M', (p[k].x - camera.centre_x) * camera.scale,
                (camera.centre_y - p[k].y) * camera.scale);
    fputs("z\"/>\n", file);
}

/* Far triangles come first, and nearer ones are painted over them. */
static void draw_panel(FILE *file, trial *t, const Panel *panel, Camera camera, int left)
{
    Mesh mesh = panel->mesh;
    Layer *layers = trial_scratch(t, mesh.triangle_count, sizeof *layers);
    for (int side = 0; side < 3 * mesh.triangle_count; side++) {
        layers[side / 3].depth += turn_to_view(mesh.vertices[side_start(mesh, side)]).depth;
        layers[side / 3].triangle = side / 3;
    }
    qsort(layers, mesh.triangle_count, sizeof *layers, compare_layers);

    fprintf(file, "<text x=\"%d\" y=\"28\" font-size=\"18\">%s</text>\n", left + MARGIN,
            panel->heading);
    fprintf(file,
            "<text x=\"%d\" y=\"50\" font-size=\"14\" fill=\"#555\">%d vertices, %d triangle%s, "
            "%s</text>\n",
            left + MARGIN, mesh.vertex_count, mesh.triangle_count, text_plural(mesh.triangle_count),
            panel->is_closed ? "closed" : "open");
    // Outlines would blacken a fine mesh. Without them, smoothed edges would leave pale seams.
    fprintf(file, "<g transform=\"translate(%d %d)\" %s>\n", left + PANEL / 2, HEADING + PANEL / 2,
            mesh.triangle_count <= MOST_OUTLINED
                ? "stroke=\"#12324f\" stroke-width=\"0.3\" stroke-linejoin=\"round\""
                : "shape-rendering=\"crispEdges\"");
    for (int i = 0; i < mesh.triangle_count; i++)
        draw_triangle(file, panel, camera, mesh.triangles[layers[i].triangle]);
    fputs("</g>\n", file);
}

/* The headings are written as markup. Returns false, with errno set, if writing failed. */
static bool draw_meshes(const char *path, trial *t, const Panel panels[2])
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\">\n<title>A growing mesh</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            2 * PANEL, HEADING + PANEL, 2 * PANEL, HEADING + PANEL);
    Camera camera = camera_for(panels);
    for (int i = 0; i < 2; i++)
        draw_panel(file, t, &panels[i], camera, i * PANEL);
    fputs("</svg>\n", file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}
