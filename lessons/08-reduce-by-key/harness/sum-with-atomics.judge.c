#include "push_cases.h"

void judge_prepare(suite *s)
{
    add_small_cases(s, IN_ANY_ORDER);
    add_random_case(s, IN_ANY_ORDER, 2000, 1500, 0); // More totals to clear than pushes to add.
    add_large_case(s, IN_ANY_ORDER);
}

void judge_trial(trial *t)
{
    judge_totals(t,
                 (total_advice){"Push i belongs to the body owners[i].",
                                "Does the total start at zero, and is each of them added once?"});
}
