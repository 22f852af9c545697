#include "fall_judge.h"

/* Odd and even numbers of frames end in different arrays. */
void judge_prepare(suite *s)
{
    static const struct {
        int n, frame_count;
    } cases[] = {{0, 2}, {1, 0}, {1, 1}, {1, 2}, {31, 3}, {33, 0}, {128, 4}, {129, 1}, {5003, 3}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        int n = cases[k].n, frame_count = cases[k].frame_count;
        trial *t = suite_add(s, "%d particle%s and %d frame%s", n, text_plural(n), frame_count,
                             text_plural(frame_count));
        add_particles(t, n);
        trial_set_int(t, "frame_count", frame_count);
    }
}

void judge_trial(trial *t)
{
    judge_fall(t, "particles", trial_int(t, "frame_count"));
}
