/* Rows of different lengths, for the judges of jagged-rows and deep-copy.
 *
 * A case has the inputs "rows", "counts" with one for each row, "elements" which is their sum, and
 * "values" with the rows end to end. */
#pragma once
#include "base/alloc.h"
#include "base/text.h"
#include "kit/judge.h"

static inline void add_rows(trial *t, const int *counts, int row_count, int floats_in_element)
{
    int *copy = trial_add_array(t, "counts", row_count, sizeof(int));
    int element_count = 0;
    for (int r = 0; r < row_count; r++) {
        copy[r] = counts[r];
        element_count += counts[r];
    }
    trial_set_int(t, "rows", row_count);
    trial_set_int(t, "elements", element_count);
    float *values = trial_add_array(t, "values", element_count, floats_in_element * sizeof(float));
    for (int i = 0; i < element_count * floats_in_element; i++)
        values[i] = trial_random_between(t, -10, 10);
}

/* The last case has `most_rows` rows. */
static inline void add_jagged_cases(suite *s, int floats_in_element, int most_rows)
{
    static const struct {
        const char *title;
        int row_count, counts[5];
    } small[] = {{"no rows", 0, {0}},
                 {"one row of 3", 1, {3}},
                 {"rows of 3, 0, 1 and 4", 4, {3, 0, 1, 4}},
                 {"three empty rows", 3, {0, 0, 0}},
                 {"rows of 0, 2, 300, 2 and 0", 5, {0, 2, 300, 2, 0}}};
    for (size_t k = 0; k < COUNT_OF(small); k++)
        add_rows(suite_add(s, "%s", small[k].title), small[k].counts, small[k].row_count,
                 floats_in_element);

    const int row_counts[] = {31, 33, 128, 129, most_rows};
    for (size_t k = 0; k < COUNT_OF(row_counts); k++) {
        trial *t = suite_add(s, "%d rows of 0 to 20", row_counts[k]);
        int *counts = trial_scratch(t, row_counts[k], sizeof(int));
        for (int r = 0; r < row_counts[k]; r++)
            counts[r] = r % 10 == 5 ? 0 : 1 + trial_random_below(t, 20);
        add_rows(t, counts, row_counts[k], floats_in_element);
    }
}
