#include "cases.h"

static void add_case(suite *s, int n)
{
    trial *t = suite_add(s, "%d particle%s", n, text_plural(n));
    trial_set_int(t, "frames", 3);
    trial_set_float(t, "frame_ms", trial_random_between(t, 8, 40));
    add_particles(t, n);
}

void judge_prepare(suite *s)
{
    for_each_size(s, add_case);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    Particle *want = trial_array_copy(t, "particles");
    comparison c = {.name = "after_one_frame",
                    .want = want,
                    .count = n,
                    .fields = "x y z radius velocity mass heat",
                    .absolute = 1e-4,
                    .before = trial_array(t, "particles")};
    fall_on_cpu(want, n, trial_float(t, "frame_ms"));
    judge_floats(t, &c);

    for (int frame = 1; frame < trial_int(t, "frames"); frame++)
        fall_on_cpu(want, n, trial_float(t, "frame_ms"));
    c.name = "after_all_frames";
    judge_floats(t, &c);
}
