/* What the judges of lesson 01 make their cases from. */
#pragma once
#include "kit/judge.h"
#include "particles.h"

/* Adds an input array of n random particles. */
static inline Particle *add_particles(trial *t, const char *name, int n)
{
    Particle *particles = trial_add_array(t, name, n, sizeof(Particle));
    for (Particle *p = particles; p < particles + n; p++) {
        p->x = trial_random_between(t, -50, 50);
        p->y = trial_random_between(t, -10, 100);
        p->velocity = trial_random_between(t, -5, 30);
    }
    return particles;
}

/* Adds an input array that holds 0 to n - 1 in a random order. */
static inline int *add_shuffled(trial *t, const char *name, int n)
{
    int *numbers = trial_add_array(t, name, n, sizeof(int));
    for (int i = 0; i < n; i++) {
        int other = trial_random_below(t, i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
    return numbers;
}
