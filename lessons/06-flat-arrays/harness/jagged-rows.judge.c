#include "jagged_cases.h"
#include "trails.h"

void judge_prepare(suite *s)
{
    add_jagged_cases(s, 3, 1000);
}

void judge_trial(trial *t)
{
    int row_count = trial_int(t, "rows");
    const int *counts = trial_array(t, "counts");
    const Vec3 *points = trial_array(t, "values");
    float *want = trial_scratch(t, row_count, sizeof(float));
    for (int r = 0; r < row_count; points += counts[r++])
        want[r] = trail_length_on_cpu(points, counts[r]);
    // Up to 300 steps, which may be added in any order.
    judge_floats(t, &(comparison){.name = "lengths",
                                  .want = want,
                                  .count = row_count,
                                  .absolute = 1e-3,
                                  .relative = 5e-5});
}
