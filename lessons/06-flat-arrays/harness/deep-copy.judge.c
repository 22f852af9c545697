#include "cooling_factors.h"
#include "jagged_cases.h"
#include "table.h"

void judge_prepare(suite *s)
{
    add_jagged_cases(s, 1, 300);
}

static void judge_table(trial *t, const char *name, float factor)
{
    int row_count = trial_int(t, "rows");
    const int *counts = trial_array(t, "counts");
    float *want = trial_array_copy(t, "values"), *row = want;
    float **rows = trial_scratch(t, row_count, sizeof(float *));
    for (int r = 0; r < row_count; row += counts[r++])
        rows[r] = row;
    cool_rows_on_cpu(rows, counts, row_count, factor);
    judge_floats(t, &(comparison){.name = name,
                                  .want = want,
                                  .count = trial_int(t, "elements"),
                                  .relative = 1e-6,
                                  .before = trial_array(t, "values")});
}

void judge_trial(trial *t)
{
    judge_table(t, "first_table", FIRST_FACTOR);
    judge_table(t, "second_table", SECOND_FACTOR);
    judge_advise(
        t, "The same rows were uploaded twice, cooled and downloaded. They are shown end to end.");
}
