#include "push_cases.h"

void judge_prepare(suite *s)
{
    add_small_cases(s, FOR_A_RADIX_SORT);
    // Only the last body needs the ninth bit.
    add_random_case(s, FOR_A_RADIX_SORT, 257, 1300, 5);
    add_large_case(s, FOR_A_RADIX_SORT);
    // Too many pushes for one block, so each pass is a launch, and one pass is enough.
    add_random_case(s, FOR_A_RADIX_SORT, 200, 6011, 0);
}

void judge_trial(trial *t)
{
    judge_totals(t, (total_advice){"Run r need not be body r's.",
                                   "Did the sort run, and on every bit that an owner can have?"});
}
