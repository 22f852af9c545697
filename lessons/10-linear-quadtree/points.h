/* The steps on either side of building the tree: from points to sorted keys, and from a tree to the
 * answers to queries. */
#pragma once
#include <stdbool.h>

#include "quadtree.h"

typedef struct {
    float x, y;
} Point;

/* Its edges count as inside. */
typedef struct {
    float x0, y0, x1, y1;
} Box;

/* Its edge counts as inside. */
typedef struct {
    Point centre;
    float radius;
} Circle;

/* The root's cell. It is in doubles because the distance between two floats may overflow one. */
typedef struct {
    double x0, y0, side;
} Square;

/* All that a query needs. The arrays are on the device. */
typedef struct {
    Square square;
    const Node *d_nodes;
    const Point *d_points; // In their first order.
    const int *d_order;    // Sorted key i belongs to d_points[d_order[i]].
} Quadtree;

enum { GRID_SIDE = 1 << KEY_LEVELS }; // The smallest cells, along one side of the square.

static inline HOST_DEVICE bool box_holds(Box box, Point p)
{
    return box.x0 <= p.x && p.x <= box.x1 && box.y0 <= p.y && p.y <= box.y1;
}

/* In doubles, so that the host and the device agree about a point very near the edge. */
static inline HOST_DEVICE bool circle_holds(Circle circle, Point p)
{
    double dx = (double)p.x - circle.centre.x;
    double dy = (double)p.y - circle.centre.y;
    return dx * dx + dy * dy <= (double)circle.radius * circle.radius;
}

/* The smallest box that holds the circle. */
static inline HOST_DEVICE Box box_round(Circle circle)
{
    Box box = {circle.centre.x - circle.radius, circle.centre.y - circle.radius,
               circle.centre.x + circle.radius, circle.centre.y + circle.radius};
    return box;
}

/* The column or row of the smallest cells that a coordinate falls in, or else the nearest.
 * A larger coordinate never gives a smaller answer, and queries rely on that. */
static inline HOST_DEVICE int grid_index(float coordinate, double start, double side)
{
    double index = (coordinate - start) / side * GRID_SIDE;
    return index < 0 ? 0 : index >= GRID_SIDE ? GRID_SIDE - 1 : (int)index;
}

/* morton-keys.cu: fills d_keys with the Morton keys of n >= 0 finite points, sorted, and d_order
 * with where each came from. Returns the square round the points. Its corner is their least x and
 * least y, and its side is the greater of their width and height, or 1 if both are 0. */
C_LINKAGE Square make_sorted_keys(unsigned *d_keys, int *d_order, const Point *d_points, int n);

/* tree-queries.cu: counts the points in each of box_count >= 0 boxes, by walking the tree. */
C_LINKAGE void count_in_boxes(int *d_counts, const Box *d_boxes, int box_count, Quadtree tree);

/* tree-queries.cu: the same for circles. */
C_LINKAGE void count_in_circles(int *d_counts, const Circle *d_circles, int circle_count,
                                Quadtree tree);

/* original.c: the keys on the CPU. */
C_LINKAGE Square find_square_on_cpu(const Point *points, int n);
C_LINKAGE unsigned morton_key_on_cpu(Point p, Square square);
C_LINKAGE Square make_sorted_keys_on_cpu(unsigned *keys, int *order, const Point *points, int n);

/* original.c: these count by looking at every point. */
C_LINKAGE int count_in_box_on_cpu(const Point *points, int n, Box box);
C_LINKAGE int count_in_circle_on_cpu(const Point *points, int n, Circle circle);
