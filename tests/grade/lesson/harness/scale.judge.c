#include <string.h>

#include "../scale.h"
#include "kit/judge.h"

enum { LARGEST = 5003 };

static float *add_case(suite *s, const char *title, int n)
{
    trial *t = suite_add(s, "%s", title);
    trial_set_int(t, "n", n);
    float *in = trial_add_array(t, "in", n, sizeof(float));
    for (int i = 0; i < n; i++)
        in[i] = trial_random_between(t, -100, 100);
    return in;
}

/* The last two cases are the same, so an output that outlived its case would be right. */
void judge_prepare(suite *s)
{
    add_case(s, "no values", 0);
    *add_case(s, "the value 2", 1) = 2;
    add_case(s, "129 values", 129);
    const float *many = add_case(s, "many values", LARGEST);
    memcpy(add_case(s, "the same values again", LARGEST), many, LARGEST * sizeof(float));
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    float *want = trial_scratch(t, n, sizeof(float));
    scale_on_cpu(want, trial_array(t, "in"), n);
    judge_floats(t, &(comparison){.name = "out", .want = want, .count = n, .absolute = 1e-4});
}
