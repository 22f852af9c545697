#include "cases.h"

void judge_prepare(suite *s)
{
    add_particle_cases(s, "y", 5, 100);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n"), cluster_count = (n + CLUSTER_SIZE - 1) / CLUSTER_SIZE;
    float *want = trial_scratch(t, cluster_count, sizeof(float));
    cluster_means_on_cpu(want, trial_array(t, "y"), n);
    comparison c = {.name = "means", .want = want, .count = cluster_count, .relative = 1e-5};
    if (!judge_floats(t, &c) && n % CLUSTER_SIZE != 0)
        judge_advise(t, "The last cluster has only %d particle%s.", n % CLUSTER_SIZE,
                     text_plural(n % CLUSTER_SIZE));
}
