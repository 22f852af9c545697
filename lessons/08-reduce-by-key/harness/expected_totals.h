/* What the totals of a trial should be, for the judge and the demo. */
#pragma once
#include <float.h>
#include <math.h>

#include "contacts.h"
#include "kit/trial.h"

typedef struct {
    Vec3 *totals;
    int *push_counts; // For each body.
    double *slack;    // For each body: how far a component may be from its total.
} expected_totals;

/* A sum of k floats, in any order, is off by at most about k / 2 * FLT_EPSILON times the sum of
 * their sizes. The original and the student may each be that far off. */
static expected_totals expect_totals(trial *t)
{
    int body_count = trial_int(t, "body_count");
    int push_count = trial_int(t, "push_count");
    const int *owners = trial_array(t, "owners");
    const Vec3 *forces = trial_array(t, "forces");
    expected_totals want = {trial_scratch(t, body_count, sizeof(Vec3)),
                            trial_scratch(t, body_count, sizeof(int)),
                            trial_scratch(t, body_count, sizeof(double))};
    sum_pushes_on_cpu(want.totals, body_count, owners, forces, push_count);
    for (int i = 0; i < push_count; i++) {
        Vec3 f = forces[i];
        want.push_counts[owners[i]]++;
        want.slack[owners[i]] += fmaxf(fabsf(f.x), fmaxf(fabsf(f.y), fabsf(f.z)));
    }
    for (int b = 0; b < body_count; b++)
        want.slack[b] *= (double)want.push_counts[b] * FLT_EPSILON;
    return want;
}

/* Returns the first body whose total is wrong, or -1. */
static int first_wrong_total(trial *t, const expected_totals *want)
{
    int body_count = trial_int(t, "body_count");
    const Vec3 *got = trial_result(t, "totals", body_count, sizeof(Vec3));
    for (int b = 0; b < body_count; b++) {
        Vec3 error = vec3_subtract(got[b], want->totals[b]);
        double slack = want->slack[b];
        if (!(fabsf(error.x) <= slack && fabsf(error.y) <= slack && fabsf(error.z) <= slack))
            return b;
    }
    return -1;
}
