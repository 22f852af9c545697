#include "cases.h"

static void add_case(suite *s, int n, int start)
{
    trial *t = start ? suite_add(s, "%d particle%s, from element %d of every array on", n,
                                 text_plural(n), start)
                     : suite_add(s, "%d particle%s", n, text_plural(n));
    add_arrays(t, add_particles(t, start + n), start + n);
    trial_set_int(t, "n", n);
    trial_set_int(t, "start", start);
}

void judge_prepare(suite *s)
{
    static const int sizes[] = {0, 1, 2, 31, 33, 128, 129, 255, 256, 257, 1024, 1026};
    for (size_t k = 0; k < COUNT_OF(sizes); k++)
        add_case(s, sizes[k], 0);
    for (int start = 1; start < 4; start++)
        add_case(s, 1100, start);
    add_case(s, 5003, 0);
}

void judge_trial(trial *t)
{
    int start = trial_int(t, "start");
    judge_conversions(t, start + trial_int(t, "n"));
    if (start)
        judge_advise(t, "Your pointers point at element %d. What lies before must not change.",
                     start);
}
