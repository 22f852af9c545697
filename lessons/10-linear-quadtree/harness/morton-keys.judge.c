#include "kit/judge.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "keys_fault.h"

static Point *add_points(trial *t, int n)
{
    trial_set_int(t, "n", n);
    return trial_add_array(t, "points", n, sizeof(Point));
}

static Point *add_scattered(suite *s, int n, Box box, const char *how)
{
    trial *t = suite_add(s, "%d point%s%s", n, text_plural(n), how);
    Point *points = add_points(t, n);
    for (int i = 0; i < n; i++) {
        points[i].x = trial_random_between(t, box.x0, box.x1);
        points[i].y = trial_random_between(t, box.y0, box.y1);
    }
    return points;
}

void judge_prepare(suite *s)
{
    static const Point example[] = {{3.5f, 2.5f}, {1, 4}, {5, 3.5f}, {2.5f, 1}};
    static const Point far_apart[] = {{3e38f, 1}, {-3e38f, 2}, {1e38f, -1e38f}};
    memcpy(add_points(suite_add(s, "the page's 4 points"), COUNT_OF(example)), example,
           sizeof example);
    add_scattered(s, 0, (Box){0, 0, 1, 1}, "");
    add_scattered(s, 1, (Box){2, 2, 3, 3}, "");
    memcpy(add_points(suite_add(s, "3 points very far apart"), COUNT_OF(far_apart)), far_apart,
           sizeof far_apart);
    add_scattered(s, 2, (Box){0, -3e38f, 1, -2e38f}, " very far apart in y")[1].y = 3e38f;
    add_scattered(s, 5, (Box){2e30f, -3e30f, 3e30f, -2e30f}, ", all very far from the origin");
    add_scattered(s, 31, (Box){-9, -8, -5, -7}, ", all below and left of the origin");
    add_scattered(s, 33, (Box){2, -4, 2, -4}, " in one place");
    add_scattered(s, 127, (Box){1, -50, 1, 50}, " on an upright line");
    add_scattered(s, 129, (Box){-1, -1, 1, 1}, ", the last far from the rest")[128] =
        (Point){3, -2};
    add_scattered(s, 6007, (Box){-125, 25, -65, 50}, "")[6006] = (Point){-130, 20};
}

void judge_trial(trial *t)
{
    char *fault = keys_fault(t, trial_array(t, "points"), trial_int(t, "n"), KEY_LEVELS);
    if (fault)
        judge_fail(t, "%s", fault);
    free(fault);
}
