#include "fall_judge.h"

void judge_prepare(suite *s)
{
    static const struct {
        int n, block_count;
    } cases[] = {{0, 1},   {1, 1},   {33, 4},   {128, 1}, {129, 1},
                 {256, 2}, {257, 2}, {1000, 3}, {5003, 7}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        int n = cases[k].n, block_count = cases[k].block_count;
        trial *t = suite_add(s, "%d particle%s and %d block%s", n, text_plural(n), block_count,
                             text_plural(block_count));
        add_particles(t, n);
        trial_set_int(t, "block_count", block_count);
    }
}

void judge_trial(trial *t)
{
    judge_one_frame(t);
    int thread_count = 128 * trial_int(t, "block_count");
    if (trial_int(t, "n") > thread_count)
        judge_advise(
            t,
            "The grid has %d threads and may not grow, so some must move more than one particle.",
            thread_count);
}
