#include "cases.h"

void judge_prepare(suite *s)
{
    add_cases(s, 4);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    Particle *want = trial_array_copy(t, "particles");
    fall_on_cpu(want, n, trial_float(t, "frame_ms"));
    judge_particles(t, "after_one_frame", want, FALL_TOLERANCE);
    judge_particles(t, "downloaded_midway", want, FALL_TOLERANCE);

    for (int frame = 1; frame < trial_int(t, "frames"); frame++)
        fall_on_cpu(want, n, trial_float(t, "frame_ms"));
    judge_particles(t, "after_all_frames", want, FALL_TOLERANCE);
}
