#include "cases.h"

void judge_prepare(suite *s)
{
    add_cases(s, 4);
}

void judge_trial(trial *t)
{
    int half = trial_int(t, "frames") / 2;
    Particle *want = trial_array_copy(t, "particles");
    bounce_in_world(t, want, 0, half);
    bounce_in_world(t, want, 1, half);
    if (judge_particles(t, "particles", want, BOUNCE_TOLERANCE))
        return;

    const World *worlds = trial_array(t, "worlds");
    for (int k = 0; k < 2; k++)
        judge_advise(t, "Before frame %d, world_set chose gravity %.3g, wind %.3g, stiffness %.3g.",
                     k * half, worlds[k].gravity, worlds[k].wind, worlds[k].stiffness);
}
