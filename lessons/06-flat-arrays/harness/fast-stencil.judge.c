#include "kit/judge.h"

#include <math.h>

#include "base/alloc.h"
#include "heat.h"

typedef struct {
    int nx, ny, nz;
    int heat_start, next_start; // How many floats into its allocation each grid starts.
    bool is_wide;               // Roomy, aligned, and held to the tight budgets.
} box;

static void add_case(suite *s, box b)
{
    int cell_count = b.nx * b.ny * b.nz;
    trial *t = b.heat_start || b.next_start
                   ? suite_add(s,
                               "a box with nx = %d, ny = %d, nz = %d, with d_heat %d and d_next %d "
                               "bytes past a multiple of 16",
                               b.nx, b.ny, b.nz, 4 * b.heat_start, 4 * b.next_start)
                   : suite_add(s, "a box with nx = %d, ny = %d, nz = %d", b.nx, b.ny, b.nz);
    trial_set_int(t, "nx", b.nx);
    trial_set_int(t, "ny", b.ny);
    trial_set_int(t, "nz", b.nz);
    trial_set_int(t, "rows", b.ny * b.nz);
    trial_set_int(t, "cells", cell_count);
    trial_set_int(t, "heat_start", b.heat_start);
    trial_set_int(t, "next_start", b.next_start);
    trial_set_int(t, "is_wide", b.is_wide);
    trial_set_float(t, "rate", trial_random_between(t, 0.05f, 0.15f));
    float *heat = trial_add_array(t, "heat", b.heat_start + cell_count, sizeof(float));
    for (int i = 0; i < b.heat_start + cell_count; i++)
        heat[i] = trial_random_between(t, -20, 100);
}

void judge_prepare(suite *s)
{
    // Every remainder of nx and of nz by four; each side empty, with no inside, and past a block.
    static const int sides[][3] = {{0, 0, 0},  {0, 3, 4},   {4, 0, 3},   {4, 3, 0},   {1, 1, 1},
                                   {4, 1, 1},  {3, 3, 3},   {4, 3, 3},   {8, 3, 3},   {5, 4, 3},
                                   {6, 4, 5},  {7, 4, 6},   {1, 9, 7},   {2, 5, 4},   {8, 2, 7},
                                   {12, 8, 1}, {12, 5, 2},  {12, 5, 9},  {4, 70, 3},  {4, 3, 70},
                                   {33, 9, 8}, {70, 3, 17}, {132, 9, 6}, {1028, 3, 3}};
    for (size_t k = 0; k < COUNT_OF(sides); k++)
        add_case(s, (box){.nx = sides[k][0], .ny = sides[k][1], .nz = sides[k][2]});

    static const int starts[][2] = {{1, 0}, {0, 1}, {2, 0}, {0, 2}, {2, 2}, {3, 3}};
    for (size_t k = 0; k < COUNT_OF(starts); k++)
        add_case(s, (box){36, 7, 5, .heat_start = starts[k][0], .next_start = starts[k][1]});

    add_case(s, (box){.nx = 520, .ny = 505, .nz = 3}); // A plane that an answer may cut up.
    add_case(s, (box){128, 24, 32, .is_wide = true});
}

void judge_trial(trial *t)
{
    int nx = trial_int(t, "nx"), ny = trial_int(t, "ny"), nz = trial_int(t, "nz");
    const float *heat = trial_array(t, "heat");
    float *want = trial_scratch(t, trial_int(t, "cells"), sizeof(float));
    diffuse_on_cpu(want, heat + trial_int(t, "heat_start"), nx, ny, nz, trial_float(t, "rate"));
    // Sums of up to 600 round by 0.00003 a term, and may be added in any order.
    judge_floats(t, &(comparison){.name = "next",
                                  .want = want,
                                  .count = trial_int(t, "cells"),
                                  .shape = {nx, ny, nz},
                                  .absolute = 1e-3});

    int next_start = trial_int(t, "next_start");
    const float *before = trial_result(t, "before_next", next_start, sizeof(float));
    for (int i = 0; i < next_start; i++)
        if (!isnan(before[i]))
            judge_fail(t, "d_next[%d] was written, and is no cell of the grid", i - next_start);
}
