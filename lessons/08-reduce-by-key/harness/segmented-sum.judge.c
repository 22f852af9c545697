#include "push_cases.h"

void judge_prepare(suite *s)
{
    add_small_cases(s, SORTED_BY_OWNER);
    add_large_case(s, SORTED_BY_OWNER);
}

void judge_trial(trial *t)
{
    if (!judge_totals(t, (total_advice){"Its run is empty: it ends where it begins.",
                                        "A run begins at the first of its equal keys."}))
        return;
    comparison exactly = {.name = "totals",
                          .want = expect_totals(t).totals,
                          .count = trial_int(t, "body_count"),
                          .fields = "x y z"};
    if (!judge_floats(t, &exactly))
        judge_advise(t, "They differ only in rounding, but this exercise asks for the CPU's very "
                        "bits: add each run from first to last, in floats.");
}
