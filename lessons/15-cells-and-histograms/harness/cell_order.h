/* Judges counting-sort's order, in which the points of a cell may stand anyhow. It follows
 * counting-sort.original.c, whose cell_of() it uses. */
#pragma once
#include <stdbool.h>

#include "kit/judge.h"

/* `starts` are the right ones. */
static inline bool judge_cell_order(trial *t, const int *starts, const Position *points, int n,
                                    Grid grid)
{
    const int *order = trial_result(t, "order", n, sizeof *order);
    bool *is_listed = trial_scratch(t, n, sizeof *is_listed);
    for (int k = 0, cell = 0; k < n; k++) {
        while (k >= starts[cell + 1])
            cell++;
        int i = order[k];
        if (i < 0 || i >= n)
            return judge_fail(t,
                              "order[%d] should be the index of a point of cell %d, but is %d\n"
                              "Every place from 0 to n - 1 must be taken by one point.",
                              k, cell, i);
        if (cell_of(points[i], grid) != cell)
            return judge_fail(t,
                              "order[%d] should be a point of cell %d, but is point %d, of cell %d",
                              k, cell, i, cell_of(points[i], grid));
        if (is_listed[i])
            return judge_fail(t, "order[%d] lists point %d a second time", k, i);
        is_listed[i] = true;
    }
    return true;
}
