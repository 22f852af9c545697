#include "kit/judge.h"

#include <string.h>

#include "base/alloc.h"
#include "plate.h"

enum { SECTOR_BYTES = 32, SPARE_COLUMNS = 5 };

void judge_prepare(suite *s)
{
    // A row of 128 floats is the one that needs no padding.
    static const int plates[][2] = {{1, 1},  {5, 3},  {3, 5},   {1, 9},   {9, 1},  {31, 7},
                                    {32, 8}, {33, 9}, {128, 4}, {129, 4}, {4, 70}, {150, 37}};
    for (size_t k = 0; k < COUNT_OF(plates); k++) {
        int nx = plates[k][0], ny = plates[k][1];
        trial *t = suite_add(s, "a plate with nx = %d, ny = %d", nx, ny);
        trial_set_int(t, "nx", nx);
        trial_set_int(t, "ny", ny);
        trial_set_int(t, "wide_nx", nx + SPARE_COLUMNS);
        trial_set_float(t, "rate", trial_random_between(t, 0.05f, 0.2f));
        trial_add_array(t, "wider_plate", (nx + SPARE_COLUMNS) * ny, sizeof(float));
        float *heat = trial_add_array(t, "heat", nx * ny, sizeof(float));
        for (int i = 0; i < nx * ny; i++)
            heat[i] = trial_random_between(t, -20, 100);
    }
}

/* The plate is judged where it lies: a download could undo a mistake that the kernel made. */
static bool judge_wider_plate(trial *t, const float *want, int nx, int ny)
{
    int wide_nx = trial_int(t, "wide_nx");
    float *wide = trial_scratch(t, wide_nx * ny, sizeof(float));
    for (int y = 0; y < ny; y++)
        memcpy(wide + y * wide_nx, want + y * nx, nx * sizeof(float));
    if (judge_floats(t, &(comparison){.name = "wider_plate",
                                      .want = wide,
                                      .count = wide_nx * ny,
                                      .shape = {wide_nx, ny, 1},
                                      .absolute = 1e-3}))
        return true;
    judge_advise(t,
                 "'next' is the first %d of this plate's %d columns, so its pitch is not that of "
                 "'heat'. The other columns must stay 0.",
                 nx, wide_nx);
    return false;
}

void judge_trial(trial *t)
{
    int nx = trial_int(t, "nx"), ny = trial_int(t, "ny");
    int pitch_bytes = trial_result_int(t, "pitch_bytes");
    if (pitch_bytes < nx * (int)sizeof(float) || (ny > 1 && pitch_bytes % SECTOR_BYTES != 0)) {
        judge_fail(t,
                   "plate_create gave rows of %zu bytes a pitch of %d\nA pitch must hold a row, "
                   "and be a multiple of %d so that every row starts on a sector.",
                   nx * sizeof(float), pitch_bytes, SECTOR_BYTES);
        return;
    }

    float *want = trial_scratch(t, nx * ny, sizeof(float));
    plate_diffuse_on_cpu(want, trial_array(t, "heat"), nx, ny, trial_float(t, "rate"));
    if (!judge_wider_plate(t, want, nx, ny))
        return;
    judge_floats(t, &(comparison){.name = "downloaded",
                                  .want = want,
                                  .count = nx * ny,
                                  .shape = {nx, ny, 1},
                                  .absolute = 1e-3});
    judge_advise(t, "The plate on the device is right, so look at plate_download.");
}
