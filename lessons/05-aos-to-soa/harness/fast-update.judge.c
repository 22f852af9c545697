#include "cases.h"

/* The arrays start so many floats into their allocations, and end where those end. */
static void add_case(suite *s, int n, int y_start, int velocity_start)
{
    trial *t = y_start || velocity_start
                   ? suite_add(s, "%d particle%s, from y[%d] and velocity[%d] on", n,
                               text_plural(n), y_start, velocity_start)
                   : suite_add(s, "%d particle%s", n, text_plural(n));
    trial_set_int(t, "n", n);
    trial_set_int(t, "y_start", y_start);
    trial_set_int(t, "velocity_start", velocity_start);
    trial_set_float(t, "frame_ms", trial_random_between(t, 8, 40));
    float *y = trial_add_array(t, "y", y_start + n, sizeof(float));
    for (int i = 0; i < y_start + n; i++)
        y[i] = trial_random_between(t, -10, 100);
    // None is slow, so that a particle that was skipped or moved twice always shows.
    float *velocity = trial_add_array(t, "velocity", velocity_start + n, sizeof(float));
    for (int i = 0; i < velocity_start + n; i++)
        velocity[i] = trial_random_between(t, 1, 30) * (trial_random_below(t, 4) ? 1.0f : -1.0f);
}

void judge_prepare(suite *s)
{
    static const int sizes[] = {0, 1, 2, 3, 4, 5, 127, 128, 130, 513, 1023, 1024, 1025, 4099};
    for (size_t k = 0; k < COUNT_OF(sizes); k++)
        add_case(s, sizes[k], 0, 0);

    // Every pair of alignments, with arrays that end before, at and long after the first float4.
    static const int shifted_sizes[] = {1, 2, 7, 1028};
    for (size_t k = 0; k < COUNT_OF(shifted_sizes); k++)
        for (int starts = 1; starts < 16; starts++)
            add_case(s, shifted_sizes[k], starts % 4, starts / 4);
    add_case(s, 20003, 0, 0);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n"), y_start = trial_int(t, "y_start");
    const float *velocity = trial_array(t, "velocity");
    float *want = trial_array_copy(t, "y");
    for (int i = 0; i < n; i++) {
        Particle p = {.y = want[y_start + i],
                      .velocity = velocity[trial_int(t, "velocity_start") + i]};
        fall_on_cpu(&p, 1, trial_float(t, "frame_ms"));
        want[y_start + i] = p.y;
    }
    judge_floats(t, &(comparison){.name = "y",
                                  .want = want,
                                  .count = y_start + n,
                                  .absolute = 1e-4,
                                  .before = trial_array(t, "y")});
    if (y_start)
        judge_advise(t, "Your d_y points at y[%d]. What lies before that must not change.",
                     y_start);
}
