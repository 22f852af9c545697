#include "cases.h"

/* The slowest particle has 50 J, and the tolerance on the largest case is about 22 J. So one
 * particle that is missed or counted twice always shows, and rounding in any order does not. */
void judge_prepare(suite *s)
{
    add_particle_cases(s, "velocity", 10, 30);
}

void judge_trial(trial *t)
{
    float want = total_energy_on_cpu(trial_array(t, "velocity"), trial_int(t, "n"));
    judge_floats(t, &(comparison){.name = "total", .want = &want, .count = 1, .relative = 2e-5});
}
