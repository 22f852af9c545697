#include "kit/judge.h"

#include "base/alloc.h"
#include "base/text.h"
#include "particles.h"

void judge_prepare(suite *s)
{
    static const int sizes[] = {0, 1, 31, 33, 127, 128, 129, 1025, 5003};
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        int n = sizes[k];
        trial *t = suite_add(s, "%d particle%s", n, text_plural(n));
        trial_set_int(t, "n", n);
        trial_set_float(t, "frame_ms", trial_random_between(t, 8, 40));
        Particle *particles = trial_add_array(t, "particles", n, sizeof(Particle));
        for (Particle *p = particles; p < particles + n; p++) {
            p->x = trial_random_between(t, -50, 50);
            p->y = trial_random_between(t, -10, 100);
            p->velocity = trial_random_between(t, -5, 30);
        }
    }
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    Particle *want = trial_array_copy(t, "particles");
    fall_on_cpu(want, n, trial_float(t, "frame_ms"));
    judge_floats(t, &(comparison){.name = "after",
                                  .want = want,
                                  .count = n,
                                  .fields = "x y velocity",
                                  .absolute = 1e-4,
                                  .before = trial_array(t, "particles")});
}
