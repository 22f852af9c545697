#include "kit/judge.h"

#include "base/alloc.h"
#include "base/text.h"
#include "given_tree.h"

typedef float coordinate_maker(trial *t);

static float scattered(trial *t)
{
    return trial_random_between(t, 0, 16);
}

/* Points lie on each other, on the edges of cells and on the edges of queries. */
static float on_a_lattice(trial *t)
{
    return (float)trial_random_below(t, 17);
}

/* Equal points take the tree to its full depth. With some in each corner, one of these paths fills
 * the stack, whichever child a walk takes first. */
static float in_the_corners(trial *t)
{
    return 16 * (float)trial_random_below(t, 2);
}

typedef struct {
    int n, query_count;
    float largest_radius;
    coordinate_maker *make_coordinate;
    const char *how;
} query_case;

/* The box of each query is the one round its circle, so both walk the same cells. */
static void add_case(suite *s, query_case c)
{
    trial *t = suite_add(s, "%d quer%s on %d point%s%s", c.query_count,
                         c.query_count == 1 ? "y" : "ies", c.n, text_plural(c.n), c.how);
    trial_set_int(t, "n", c.n);
    trial_set_int(t, "query_count", c.query_count);
    Point *points = trial_add_array(t, "points", c.n, sizeof(Point));
    for (int i = 0; i < c.n; i++) {
        points[i].x = c.make_coordinate(t);
        points[i].y = c.make_coordinate(t);
    }
    Quadtree tree = add_given_tree(t, points, c.n, 4);

    Box *boxes = trial_add_array(t, "boxes", c.query_count, sizeof(Box));
    Circle *circles = trial_add_array(t, "circles", c.query_count, sizeof(Circle));
    int steps = 0;
    for (int i = 0; i < c.query_count; i++) {
        circles[i].centre.x = c.make_coordinate(t);
        circles[i].centre.y = c.make_coordinate(t);
        circles[i].radius = c.largest_radius * (float)(5 - i % 6) / 5;
        if (i % 16 == 15)
            circles[i].centre.x -= 20; // Beyond the root's square.
        boxes[i] = box_round(circles[i]);
        steps += walk_steps(tree, boxes[i]);
        if (i % 2)
            boxes[i].y1 = circles[i].centre.y; // Not every box is a square.
    }
    trial_set_int(t, "walk_steps", steps);
}

void judge_prepare(suite *s)
{
    static const query_case cases[] = {
        {5, 0, 5, scattered, ""},
        {0, 1, 5, scattered, ""},
        {1, 1, 20, scattered, ""},
        {9, 31, 10, scattered, ""},
        {60, 33, 20, in_the_corners, " in four places"},
        {300, 127, 5, on_a_lattice, " of a lattice"},
        {500, 129, 5, scattered, ""},
        {8009, 161, 0.4f, scattered, ""},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        add_case(s, cases[k]);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    int count = trial_int(t, "query_count");
    const Point *points = trial_array(t, "points");
    const Box *boxes = trial_array(t, "boxes");
    const Circle *circles = trial_array(t, "circles");
    int *in_boxes = trial_scratch(t, count, sizeof(int));
    int *in_circles = trial_scratch(t, count, sizeof(int));
    for (int i = 0; i < count; i++) {
        in_boxes[i] = count_in_box_on_cpu(points, n, boxes[i]);
        in_circles[i] = count_in_circle_on_cpu(points, n, circles[i]);
    }
    if (!judge_ints(t, &(comparison){.name = "in_boxes", .want = in_boxes, .count = count}))
        judge_advise(t,
                     "A leaf that is neither outside nor inside needs each of its points tested.");
    else if (!judge_ints(t,
                         &(comparison){.name = "in_circles", .want = in_circles, .count = count}))
        judge_advise(t, "The boxes are right. The box round a circle has corners that the circle "
                        "does not reach, so a cell inside that box cannot be taken whole.");
}
