#include "kit/judge.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/text.h"
#include "keys_fault.h"
#include "tree_fault.h"

typedef Point point_maker(trial *t, int i);

static Point within(trial *t, Box box)
{
    float x = trial_random_between(t, box.x0, box.x1);
    return (Point){x, trial_random_between(t, box.y0, box.y1)};
}

/* Away from the origin, which a box that starts as zeros would hold. */
static Point scattered(trial *t, int i)
{
    (void)i;
    return within(t, (Box){-125, 25, -65, 70});
}

static Point identical(trial *t, int i)
{
    (void)i;
    return within(t, (Box){2, -4, 2, -4});
}

/* Further than a float can say. */
static Point far_apart(trial *t, int i)
{
    return within(t, i % 2 ? (Box){2e38f, 0, 3e38f, 1e38f} : (Box){-3e38f, -1e38f, -2e38f, 0});
}

/* Five clumps, each ever denser towards one point, which occurs many times. */
static Point clustered(trial *t, int i)
{
    Point centre = {(float)(i % 5) * 0.7f + 1, (float)(i % 5 * 3 % 5) * -0.9f};
    float radius = ldexpf(1, -(int)trial_random_below(t, 32));
    return within(t, box_round((Circle){centre, radius}));
}

typedef struct {
    int n, leaf_capacity, max_depth;
    point_maker *make_point;
    const char *how;
    bool is_second;
} tree_case;

static void add_case(suite *s, tree_case c)
{
    trial *t = suite_add(s, "%d point%s%s, leaf_capacity %d, max_depth %d%s", c.n, text_plural(c.n),
                         c.how, c.leaf_capacity, c.max_depth,
                         c.is_second ? ", after a tree of other points" : "");
    trial_set_int(t, "n", c.n);
    trial_set_int(t, "leaf_capacity", c.leaf_capacity);
    trial_set_int(t, "max_depth", c.max_depth);
    trial_set_int(t, "is_second", c.is_second);
    Point *points = trial_add_array(t, "points", c.n, sizeof(Point));
    for (int i = 0; i < c.n; i++)
        points[i] = c.make_point(t, i);
    // The bounds then depend on the very last point.
    if (c.make_point == scattered && c.n > 0)
        points[c.n - 1] = (Point){-130, 20};
    if (!c.is_second)
        return;
    // They spread wider, so that bounds left over from them show.
    Point *earlier = trial_add_array(t, "earlier_points", c.n, sizeof(Point));
    for (int i = 0; i < c.n; i++)
        earlier[i] = within(t, (Box){-900, -900, 900, 900});
}

void judge_prepare(suite *s)
{
    // The last has levels of over 1024 nodes, more than any one block can take.
    static const tree_case cases[] = {
        {0, 4, 8, scattered, "", false},
        {1, 4, 8, scattered, "", false},
        {4, 4, 8, scattered, "", false},
        {5, 4, 8, scattered, "", false},
        {6, 1, 8, far_apart, " very far apart", false},
        {9, 2, 8, scattered, "", true},
        {31, 1, 1, scattered, "", false},
        {33, 4, 5, identical, " in one place", false},
        {40, 4, 5, identical, " in one place", true},
        {255, 1, 3, scattered, "", false},
        {257, 1, 12, scattered, "", false},
        {1000, 8, KEY_LEVELS, clustered, " in clumps", true},
        {6007, 3, 9, scattered, "", false},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        add_case(s, cases[k]);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    char *fault = keys_fault(t, trial_array(t, "points"), n, trial_int(t, "max_depth"));
    if (!fault)
        fault = tree_fault(t, trial_result(t, "keys", n, sizeof(unsigned)));
    if (!fault)
        return;
    judge_fail(t, "%s", fault);
    free(fault);
    if (trial_int(t, "is_second"))
        judge_advise(t, "This was the second rebuild with the same scratch and the same arrays. "
                        "Whatever one rebuild adds to or narrows, the next must first set afresh.");
}
