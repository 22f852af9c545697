#include "kit/judge.h"

#include "base/alloc.h"
#include "heat.h"

void judge_prepare(suite *s)
{
    // Each side in turn is empty, too thin to have an inside, and longer than a block.
    static const int boxes[][3] = {{0, 0, 0},  {0, 3, 4},  {1, 1, 1},   {3, 3, 3},  {5, 4, 3},
                                   {3, 4, 5},  {4, 0, 3},  {4, 3, 0},   {1, 9, 7},  {8, 2, 7},
                                   {9, 8, 1},  {70, 3, 4}, {4, 70, 3},  {3, 4, 70}, {31, 7, 5},
                                   {32, 8, 4}, {33, 9, 5}, {37, 19, 11}};
    for (size_t k = 0; k < COUNT_OF(boxes); k++) {
        int nx = boxes[k][0], ny = boxes[k][1], nz = boxes[k][2], cell_count = nx * ny * nz;
        trial *t = suite_add(s, "a box with nx = %d, ny = %d, nz = %d", nx, ny, nz);
        trial_set_int(t, "nx", nx);
        trial_set_int(t, "ny", ny);
        trial_set_int(t, "nz", nz);
        trial_set_int(t, "rows", ny * nz);
        trial_set_int(t, "cells", cell_count);
        trial_set_float(t, "rate", trial_random_between(t, 0.05f, 0.15f));
        float *heat = trial_add_array(t, "heat", cell_count, sizeof(float));
        for (int i = 0; i < cell_count; i++)
            heat[i] = trial_random_between(t, -20, 100);
    }
}

void judge_trial(trial *t)
{
    int nx = trial_int(t, "nx"), ny = trial_int(t, "ny"), nz = trial_int(t, "nz");
    const float *heat = trial_array(t, "heat");
    float *want = trial_scratch(t, trial_int(t, "cells"), sizeof(float));
    diffuse_on_cpu(want, heat, nx, ny, nz, trial_float(t, "rate"));
    // Sums of up to 600 round by 0.00003 a term, and may be added in any order.
    judge_floats(t, &(comparison){.name = "next",
                                  .want = want,
                                  .count = trial_int(t, "cells"),
                                  .shape = {nx, ny, nz},
                                  .absolute = 1e-3});
}
