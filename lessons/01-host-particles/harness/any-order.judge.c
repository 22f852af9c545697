#include <math.h>
#include <string.h>

#include "random_cases.h"

/* The driver runs the first round_count rounds of "order". */
static void set_numbers(trial *t, int n, int round_count, float spacing)
{
    trial_set_int(t, "n", n);
    trial_set_int(t, "round_count", round_count);
    trial_set_float(t, "spacing", spacing);
}

/* Round numbers, which a student can follow on paper. */
static void add_case_by_hand(trial *t, int n, int round_count, const int *order)
{
    static const Particle before[] = {{7, 100, 10}, {8, 100, 20}, {9, 100, 40}};
    set_numbers(t, n, round_count, 2);
    memcpy(trial_add_array(t, "before", n, sizeof(Particle)), before, n * sizeof(Particle));
    memcpy(trial_add_array(t, "order", round_count, sizeof(int)), order, round_count * sizeof(int));
}

/* Spacings are exact in binary, so that the original's running sum gathers no rounding. */
static int *add_random_case(trial *t, int n)
{
    set_numbers(t, n, n, 0.25f * (float)(1 + trial_random_below(t, 12)));
    add_particles(t, "before", n);
    return add_shuffled(t, "order", n);
}

void judge_prepare(suite *s)
{
    add_case_by_hand(suite_add(s, "1 particle"), 1, 1, (int[]){0});
    add_case_by_hand(suite_add(s, "3 particles 2 m apart, rounds in order"), 3, 3,
                     (int[]){0, 1, 2});
    add_case_by_hand(suite_add(s, "3 particles 2 m apart, rounds in the order 0, 2, 1"), 3, 3,
                     (int[]){0, 2, 1});
    add_case_by_hand(suite_add(s, "3 particles 2 m apart, round 1 alone"), 3, 1, (int[]){1});
    int *order = add_random_case(suite_add(s, "33 particles, rounds from last to first"), 33);
    for (int k = 0; k < 33; k++)
        order[k] = 32 - k;
    add_random_case(suite_add(s, "5003 particles, rounds in a random order"), 5003);
}

/* Results start out as NaN, so a number shows that something was stored. */
static void judge_single_round(trial *t, const Particle *want)
{
    int n = trial_int(t, "n"), round = *(const int *)trial_array(t, "order");
    const Particle *after = trial_result(t, "after", n, sizeof(Particle));
    for (int i = 0; i < n; i++)
        if (i != round && !(isnan(after[i].x) && isnan(after[i].y) && isnan(after[i].velocity)))
            judge_fail(t,
                       "round %d wrote to after[%d]\nThat belongs to round %d, which may be "
                       "running at the same moment. Write after[i] alone.",
                       round, i, i);

    const Particle *got = &after[round], *right = &want[round];
    if (!(fabsf(got->x - right->x) + fabsf(got->y - right->y) +
              fabsf(got->velocity - right->velocity) <=
          1e-4f))
        judge_fail(t,
                   "after[%d] should be x %g, y %g, velocity %g, but is x %g, y %g, velocity %g\n"
                   "A round must be right even if no other round has run.",
                   round, right->x, right->y, right->velocity, got->x, got->y, got->velocity);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    Particle *want = trial_array_copy(t, "before");
    line_up_in_order(want, n, trial_float(t, "spacing"));
    if (trial_int(t, "round_count") < n) {
        judge_single_round(t, want);
        return;
    }
    judge_floats(t, &(comparison){.name = "after",
                                  .want = want,
                                  .count = n,
                                  .fields = "x y velocity",
                                  .absolute = 1e-4,
                                  .relative = 1e-6,
                                  .before = trial_array(t, "before")});
}
