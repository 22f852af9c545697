#include "cases.h"

/* The counts follow a pattern, so that a student can work a small case by hand. */
static void add_regular_case(suite *s, int n)
{
    trial *t = suite_add(s, "%d count%s, going 1, 2, 3 over and over", n, text_plural(n));
    trial_set_int(t, "n", n);
    int *counts = trial_add_array(t, "counts", n, sizeof(int));
    for (int i = 0; i < n; i++)
        counts[i] = 1 + i % 3;
}

static void add_random_case(suite *s, int n)
{
    trial *t = suite_add(s, "%d random count%s", n, text_plural(n));
    trial_set_int(t, "n", n);
    int *counts = trial_add_array(t, "counts", n, sizeof(int));
    for (int i = 0; i < n; i++)
        counts[i] = trial_random_below(t, 4) ? trial_random_below(t, 1000) : 0;
}

void judge_prepare(suite *s)
{
    static const int regular[] = {31, 33, 127, 128, 129};
    // With blocks of 128, 256 or 1024, the totals of some case here need more than one block.
    static const int random[] = {
        256, 257, 1025, 128 * 128, 128 * 128 + 1, 256 * 256 + 300, 1024 * 1024 + 1};
    add_random_case(s, 0);
    add_random_case(s, 1);
    for (size_t k = 0; k < COUNT_OF(regular); k++)
        add_regular_case(s, regular[k]);
    for (size_t k = 0; k < COUNT_OF(random); k++)
        add_random_case(s, random[k]);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    int *want = trial_scratch(t, n, sizeof(int));
    int want_total = exclusive_scan_on_cpu(want, trial_array(t, "counts"), n);
    judge_ints(t, &(comparison){.name = "offsets", .want = want, .count = n});

    int total = trial_result_int(t, "total");
    if (total != want_total)
        judge_fail(t,
                   "the offsets are right, but exclusive_scan should return %d, not %d\nThe total "
                   "includes the last count, which no offset does.",
                   want_total, total);
}
