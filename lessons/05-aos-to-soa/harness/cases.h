/* The cases that the judges of lesson 05 share. */
#pragma once
#include <stdio.h>

#include "base/alloc.h"
#include "base/text.h"
#include "fields.h"
#include "kit/judge.h"

/* Calls `add` for 0, 1, either side of a warp and a block, and thousands. */
static inline void for_each_size(suite *s, void (*add)(suite *s, int n))
{
    static const int sizes[] = {0, 1, 31, 33, 127, 128, 129, 1000, 5003};
    for (size_t k = 0; k < COUNT_OF(sizes); k++)
        add(s, sizes[k]);
}

/* Adds the inputs "n" and "particles". */
static inline Particle *add_particles(trial *t, int n)
{
    trial_set_int(t, "n", n);
    Particle *particles = trial_add_array(t, "particles", n, sizeof(Particle));
    for (Particle *p = particles; p < particles + n; p++) {
        p->x = trial_random_between(t, -50, 50);
        p->y = trial_random_between(t, -10, 100);
        p->z = trial_random_between(t, -50, 50);
        p->radius = trial_random_between(t, 0.1f, 1);
        p->velocity = trial_random_between(t, -5, 30);
        p->mass = trial_random_between(t, 1, 9);
        p->heat = trial_random_between(t, 200, 400);
    }
    return particles;
}

/* Adds the same particles again, as an input for each field. */
static inline void add_arrays(trial *t, const Particle *particles, int n)
{
    for (int field = 0; field < FIELD_COUNT; field++) {
        float *values = trial_add_array(t, field_name(field), n, sizeof(float));
        for (int i = 0; i < n; i++)
            values[i] = field_of(&particles[i], field);
    }
}

/* Each direction is judged alone: a round trip would hide a mistake that both of them make. */
static inline void judge_conversions(trial *t, int n)
{
    for (int field = 0; field < FIELD_COUNT; field++) {
        char name[32];
        snprintf(name, sizeof name, "split.%s", field_name(field));
        judge_floats(
            t, &(comparison){.name = name, .want = trial_array(t, field_name(field)), .count = n});
    }
    judge_floats(t, &(comparison){.name = "joined",
                                  .want = trial_array(t, "particles"),
                                  .count = n,
                                  .fields = "x y z radius velocity mass heat"});
}
