/* What the judges of lesson 02 share: every exercise is one frame of the same update. */
#pragma once
#include "base/alloc.h"
#include "base/text.h"
#include "kit/judge.h"
#include "particles.h"

/* A single particle gets round numbers, which a student can follow on paper. No particle is slow,
 * so one that was left out always shows. */
static inline void add_particles(trial *t, int n)
{
    trial_set_int(t, "n", n);
    trial_set_float(t, "frame_ms", n == 1 ? 16 : trial_random_between(t, 8, 40));
    Particle *particles = trial_add_array(t, "particles", n, sizeof(Particle));
    for (Particle *p = particles; p < particles + n; p++) {
        p->x = trial_random_between(t, -50, 50);
        p->y = trial_random_between(t, -10, 100);
        p->velocity = trial_random_between(t, 1, 30);
    }
    if (n == 1)
        *particles = (Particle){.x = 0, .y = 100, .velocity = 10};
}

static inline void add_sizes(suite *s, const int *sizes, size_t size_count)
{
    for (size_t k = 0; k < size_count; k++)
        add_particles(suite_add(s, "%d particle%s", sizes[k], text_plural(sizes[k])), sizes[k]);
}

static inline void judge_one_frame(trial *t)
{
    int n = trial_int(t, "n");
    Particle *want = trial_array_copy(t, "particles");
    fall_on_cpu(want, n, trial_float(t, "frame_ms"));
    judge_floats(t, &(comparison){.name = "particles",
                                  .want = want,
                                  .count = n,
                                  .fields = "x y velocity",
                                  .absolute = 1e-4,
                                  .before = trial_array(t, "particles")});
}
