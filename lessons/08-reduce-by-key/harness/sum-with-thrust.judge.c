#include "push_cases.h"

void judge_prepare(suite *s)
{
    add_small_cases(s, IN_ANY_ORDER);
    add_large_case(s, IN_ANY_ORDER);
}

void judge_trial(trial *t)
{
    judge_totals(t, (total_advice){"Run r need not be body r's.",
                                   "Are they side by side when they are reduced?"});
}
