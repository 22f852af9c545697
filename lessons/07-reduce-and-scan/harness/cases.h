/* The cases that the judges of lesson 07 share. */
#pragma once
#include "base/alloc.h"
#include "base/text.h"
#include "census.h"
#include "kit/judge.h"

static inline float *add_random_floats(trial *t, const char *name, int count, float low, float high)
{
    float *values = trial_add_array(t, name, count, sizeof(float));
    for (int i = 0; i < count; i++)
        values[i] = trial_random_between(t, low, high);
    return values;
}

/* Cases of "n" particles, each with one random value in the array `name`. */
static inline void add_particle_cases(suite *s, const char *name, float low, float high)
{
    static const int sizes[] = {0, 1, 2, 31, 32, 33, 127, 128, 129, 255, 257, 1025, 5003};
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        trial *t = suite_add(s, "%d particle%s", sizes[k], text_plural(sizes[k]));
        trial_set_int(t, "n", sizes[k]);
        add_random_floats(t, name, sizes[k], low, high);
    }
}
