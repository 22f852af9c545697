#include "cases.h"

static void add_case(suite *s, int n)
{
    trial *t = suite_add(s, "%d particle%s", n, text_plural(n));
    add_arrays(t, add_particles(t, n), n);
}

void judge_prepare(suite *s)
{
    for_each_size(s, add_case);
}

void judge_trial(trial *t)
{
    judge_conversions(t, trial_int(t, "n"));
}
