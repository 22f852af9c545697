#include "cases.h"

void judge_prepare(suite *s)
{
    add_cases(s, 3);
}

void judge_trial(trial *t)
{
    Particle *want = trial_array_copy(t, "particles");
    bounce_in_world(t, want, 0, trial_int(t, "frames"));
    if (judge_particles(t, "predicted", want, BOUNCE_TOLERANCE) &&
        !judge_particles(t, "particles", want, BOUNCE_TOLERANCE))
        judge_advise(t, "The host's prediction is right, so the device runs other arithmetic. Let "
                        "both sides compile the same lines: advance, and everything that it calls. "
                        "If nvcc gave a warning, start there.");
}
