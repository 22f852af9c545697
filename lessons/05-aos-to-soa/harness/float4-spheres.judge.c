#include "cases.h"

void judge_prepare(suite *s)
{
    // Either count may be the larger, so neither can stand in for the other.
    static const int sizes[][2] = {{0, 0},   {1, 0},   {2, 1},     {31, 33},   {33, 31},
                                   {129, 5}, {5, 129}, {127, 128}, {128, 127}, {2003, 8000}};
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        int n = sizes[k][0], pair_count = sizes[k][1];
        trial *t = suite_add(s, "%d particle%s and %d pair%s", n, text_plural(n), pair_count,
                             text_plural(pair_count));
        add_arrays(t, add_particles(t, n), n);
        trial_set_int(t, "pair_count", pair_count);
        Pair *pairs = trial_add_array(t, "pairs", pair_count, sizeof(Pair));
        for (int p = 0; p < pair_count; p++) {
            pairs[p].a = p == 0 ? n - 1 : trial_random_below(t, n);
            pairs[p].b = (pairs[p].a + 1 + trial_random_below(t, n - 1)) % n;
        }
    }
}

void judge_trial(trial *t)
{
    int pair_count = trial_int(t, "pair_count");
    float *want = trial_scratch(t, pair_count, sizeof(float));
    gaps_on_cpu(want, trial_array(t, "particles"), trial_array(t, "pairs"), pair_count);
    judge_floats(
        t, &(comparison){.name = "gaps", .want = want, .count = pair_count, .absolute = 1e-3});
}
