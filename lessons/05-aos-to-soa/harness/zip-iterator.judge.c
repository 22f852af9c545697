#include "cases.h"

static void add_case(suite *s, int n)
{
    trial *t = suite_add(s, "%d particle%s", n, text_plural(n));
    trial_set_float(t, "gravity", trial_random_between(t, 1, 12));
    add_arrays(t, add_particles(t, n), n);
}

void judge_prepare(suite *s)
{
    for_each_size(s, add_case);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    float *want = trial_scratch(t, n, sizeof(float));
    energies_on_cpu(want, trial_array(t, "particles"), n, trial_float(t, "gravity"));
    // Below the ground the two terms can cancel, so a relative tolerance is not enough.
    judge_floats(
        t, &(comparison){
               .name = "energies", .want = want, .count = n, .absolute = 2e-3, .relative = 1e-5});
}
