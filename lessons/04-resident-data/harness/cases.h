/* The cases that the judges of lesson 04 share, and how they compare particles. */
#pragma once
#include "base/alloc.h"
#include "base/text.h"
#include "kit/judge.h"
#include "particles.h"

/* The floor magnifies rounding, which differs where the device fuses a multiply and an add. */
#define BOUNCE_TOLERANCE 2e-3
#define FALL_TOLERANCE 1e-4

/* Each case has two worlds, unlike each other and unlike any default. */
static inline void add_case(suite *s, int n, int frame_count)
{
    trial *t = suite_add(s, "%d particle%s for %d frame%s", n, text_plural(n), frame_count,
                         text_plural(frame_count));
    trial_set_int(t, "n", n);
    trial_set_int(t, "frames", frame_count);
    trial_set_float(t, "frame_ms", trial_random_between(t, 8, 30));

    World *worlds = trial_add_array(t, "worlds", 2, sizeof(World));
    for (int k = 0; k < 2; k++) {
        worlds[k].gravity = k ? trial_random_between(t, 12, 25) : trial_random_between(t, 1, 6);
        worlds[k].wind = k ? trial_random_between(t, -4, -1) : trial_random_between(t, 5, 9);
        worlds[k].stiffness =
            k ? trial_random_between(t, 220, 300) : trial_random_between(t, 80, 180);
    }

    // Every third particle, and so the first, has sunk into the floor.
    Particle *particles = trial_add_array(t, "particles", n, sizeof(Particle));
    for (int i = 0; i < n; i++) {
        particles[i].x = trial_random_between(t, -50, 50);
        particles[i].y =
            i % 3 ? trial_random_between(t, 0, 20) : trial_random_between(t, -1, -0.2f);
        particles[i].velocity = trial_random_between(t, i ? -5 : 5, 30);
    }
}

static inline void add_cases(suite *s, int frame_count)
{
    static const int sizes[] = {0, 1, 31, 33, 127, 128, 129, 1025, 5003};
    for (size_t k = 0; k < COUNT_OF(sizes); k++)
        add_case(s, sizes[k], frame_count);
}

/* Runs frames of the original on `particles`, in world 0 or 1 of the case. */
static inline void bounce_in_world(const trial *t, Particle *particles, int world, int frame_count)
{
    const World *worlds = trial_array(t, "worlds");
    for (int frame = 0; frame < frame_count; frame++)
        bounce_on_cpu(particles, trial_int(t, "n"), worlds[world], trial_float(t, "frame_ms"));
}

static inline bool judge_particles(trial *t, const char *name, const Particle *want,
                                   double tolerance)
{
    return judge_floats(t, &(comparison){.name = name,
                                         .want = want,
                                         .count = trial_int(t, "n"),
                                         .fields = "x y velocity",
                                         .absolute = tolerance,
                                         .before = trial_array(t, "particles")});
}
