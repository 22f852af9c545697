/* The sequential program that lesson 10 ports. */
#include <math.h>
#include <stdlib.h>

#include "discs.h"
#include "pointer_tree.h"
#include "points.h"
#include "quadtree.h"

int leaf_size_on_cpu(const PointerNode *root, Point place)
{
    const PointerNode *node = root;
    while (node->children[0])
        node = node->children[enter_quadrant(&place)];
    return node->point_count;
}

Square find_square_on_cpu(const Point *points, int n)
{
    if (n == 0)
        return (Square){0, 0, 1};
    Box all = {points[0].x, points[0].y, points[0].x, points[0].y};
    for (const Point *p = points; p < points + n; p++)
        all = (Box){fminf(all.x0, p->x), fminf(all.y0, p->y), fmaxf(all.x1, p->x),
                    fmaxf(all.y1, p->y)};
    double side = fmax((double)all.x1 - all.x0, (double)all.y1 - all.y0);
    return (Square){all.x0, all.y0, side > 0 ? side : 1};
}

/* Follows the point down from the root, and notes each quadrant that it enters. */
unsigned morton_key_on_cpu(Point p, Square square)
{
    Point place = {(float)grid_index(p.x, square.x0, square.side) / GRID_SIDE,
                   (float)grid_index(p.y, square.y0, square.side) / GRID_SIDE};
    unsigned key = 0;
    for (int depth = 0; depth < KEY_LEVELS; depth++)
        key = 4 * key + enter_quadrant(&place);
    return key;
}

typedef struct {
    unsigned key;
    int point;
} KeyedPoint;

static int compare_keyed_points(const void *first, const void *second)
{
    const KeyedPoint *a = first, *b = second;
    return a->key == b->key ? a->point - b->point : a->key < b->key ? -1 : 1;
}

Square make_sorted_keys_on_cpu(unsigned *keys, int *order, const Point *points, int n)
{
    Square square = find_square_on_cpu(points, n);
    KeyedPoint *keyed = malloc((n + 1) * sizeof *keyed); // malloc(0) may return NULL.
    if (!keyed)
        abort();
    for (int i = 0; i < n; i++)
        keyed[i] = (KeyedPoint){morton_key_on_cpu(points[i], square), i};
    qsort(keyed, n, sizeof *keyed, compare_keyed_points);
    for (int i = 0; i < n; i++) {
        keys[i] = keyed[i].key;
        order[i] = keyed[i].point;
    }
    free(keyed);
    return square;
}

typedef struct {
    Node *nodes;
    int node_count;
    const unsigned *keys;
    int leaf_capacity;
    int max_depth;
} Builder;

static void split(Builder *b, Node *node, int depth)
{
    if (node->point_count <= b->leaf_capacity || depth == b->max_depth)
        return;
    node->first_child = b->node_count;
    b->node_count += 4;

    int next = node->first_point;
    int end = node->first_point + node->point_count;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        int first = next;
        while (next < end && quadrant_of(b->keys[next], depth) == quadrant)
            next++;
        Node *child = &b->nodes[node->first_child + quadrant];
        *child = (Node){first, next - first, NO_CHILDREN};
        split(b, child, depth + 1);
    }
}

int build_tree_on_cpu(Node *nodes, const unsigned *keys, int n, int leaf_capacity, int max_depth)
{
    Builder b = {nodes, 1, keys, leaf_capacity, max_depth};
    nodes[0] = (Node){0, n, NO_CHILDREN};
    split(&b, &nodes[0], 0);
    return b.node_count;
}

int count_in_box_on_cpu(const Point *points, int n, Box box)
{
    int count = 0;
    for (int i = 0; i < n; i++)
        count += box_holds(box, points[i]);
    return count;
}

int count_in_circle_on_cpu(const Point *points, int n, Circle circle)
{
    int count = 0;
    for (int i = 0; i < n; i++)
        count += circle_holds(circle, points[i]);
    return count;
}

void step_discs_on_cpu(Discs discs, Physics physics)
{
    for (int a = 0; a < discs.count; a++) {
        Circle reach = reach_of(discs.positions[a], physics);
        Vec2 sum = {0, 0};
        for (int b = 0; b < discs.count; b++) {
            if (b == a || !circle_holds(reach, discs.positions[b]))
                continue;
            Vec2 push = contact_force(discs, a, b, physics);
            sum = (Vec2){sum.x + push.x, sum.y + push.y};
        }
        discs.forces[a] = sum;
    }
    for (int a = 0; a < discs.count; a++)
        move_disc(discs, a, physics);
}
