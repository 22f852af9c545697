#include <stdio.h>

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

/* Each direction is judged alone: a round trip would hide a mistake that both of them make. */
void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    for (int field = 0; field < FIELD_COUNT; field++) {
        char name[32];
        snprintf(name, sizeof name, "split.%s", field_name(field));
        judge_floats(
            t, &(comparison){.name = name, .want = trial_array(t, field_name(field)), .count = n});
    }
    judge_floats(t, &(comparison){.name = "joined",
                                  .want = trial_array(t, "particles"),
                                  .count = n,
                                  .fields = "x y z radius velocity mass heat"});
}
