/* What the judges of lesson 03 share: the update is the same, and only the bookkeeping differs. */
#pragma once
#include "base/alloc.h"
#include "base/text.h"
#include "kit/judge.h"
#include "particles.h"

/* No particle is slow, so one that did not come back always shows. */
static inline void add_particles(trial *t, int n)
{
    trial_set_int(t, "n", n);
    trial_set_float(t, "frame_ms", trial_random_between(t, 8, 40));
    Particle *particles = trial_add_array(t, "particles", n, sizeof(Particle));
    for (Particle *p = particles; p < particles + n; p++) {
        p->x = trial_random_between(t, -50, 50);
        p->y = trial_random_between(t, -10, 100);
        p->velocity = trial_random_between(t, 1, 30);
    }
}

static inline void add_one_frame_cases(suite *s)
{
    static const int sizes[] = {0, 1, 2, 31, 33, 127, 128, 129, 1025, 5003};
    for (size_t k = 0; k < COUNT_OF(sizes); k++)
        add_particles(suite_add(s, "%d particle%s", sizes[k], text_plural(sizes[k])), sizes[k]);
}

/* Compares the named result with the particles after frame_count frames on the CPU. */
static inline void judge_fall(trial *t, const char *result, int frame_count)
{
    int n = trial_int(t, "n");
    Particle *want = trial_array_copy(t, "particles");
    for (int frame = 0; frame < frame_count; frame++)
        fall_on_cpu(want, n, trial_float(t, "frame_ms"));
    judge_floats(t, &(comparison){.name = result,
                                  .want = want,
                                  .count = n,
                                  .fields = "x y velocity",
                                  .absolute = 1e-4,
                                  .before = trial_array(t, "particles")});
}
