#include <float.h>
#include <stdint.h>
#include <string.h>

#include "kit/judge.h"
#include "sum_bound.h"

typedef struct {
    trial *t;
    int count;
    int *owners;
    float *forces;
} pushes;

/* Random owners, and forces from low * scale to scale. */
static pushes add_pushes(suite *s, int body_count, int push_count, float low, float scale,
                         const char *remark)
{
    trial *t = suite_add(s, "%d push%s on %d bod%s%s", push_count, push_count == 1 ? "" : "es",
                         body_count, body_count == 1 ? "y" : "ies", remark);
    trial_set_int(t, "body_count", body_count);
    trial_set_int(t, "push_count", push_count);
    pushes p = {t, push_count, trial_add_array(t, "owners", push_count, sizeof(int)),
                trial_add_array(t, "forces", push_count, sizeof(float))};
    for (int i = 0; i < push_count; i++) {
        p.owners[i] = trial_random_below(t, body_count);
        p.forces[i] = trial_random_between(t, low, 1) * scale;
    }
    return p;
}

static void run_once(pushes p)
{
    trial_set_int(p.t, "is_repeated", 0);
}

/* The driver then sums the list a second time, and a shuffled copy. The shuffle gives each push to
 * another thread, which shows a dependence on their order on any card and with any seed. */
static void run_thrice(pushes p)
{
    trial_set_int(p.t, "is_repeated", 1);
    int *owners = trial_add_array(p.t, "shuffled owners", p.count, sizeof(int));
    float *forces = trial_add_array(p.t, "shuffled forces", p.count, sizeof(float));
    for (int i = 0; i < p.count; i++) {
        int other = trial_random_below(p.t, i + 1);
        owners[i] = owners[other];
        forces[i] = forces[other];
        owners[other] = p.owners[i];
        forces[other] = p.forces[i];
    }
}

static void add_extreme_cases(suite *s)
{
    run_once(add_pushes(s, 5, 33, -1, 0, ", all of them 0"));
    run_once(add_pushes(s, 5, 33, -1, 1e-12f, ", all below 1e-12"));
    run_once(add_pushes(s, 5, 33, -1, 1e-32f, ", all below 1e-32"));
    run_once(add_pushes(s, 5, 33, -1, 1e-42f, ", all below 1e-42, where floats are subnormal"));
    run_once(add_pushes(s, 5, 33, -1, 1e30f, ", of up to 1e30"));

    pushes p = add_pushes(s, 3, 8, -1, 1, ", each FLT_MAX or -FLT_MAX");
    static const int owners[] = {0, 0, 0, 1, 1, 2, 2, 2}, signs[] = {1, 1, -1, 1, 1, -1, -1, -1};
    for (int i = 0; i < p.count; i++) {
        p.owners[i] = owners[i];
        p.forces[i] = (float)signs[i] * FLT_MAX;
    }
    run_thrice(p);

    p = add_pushes(s, 5, 33, -1, 100, ", one of them NaN");
    p.forces[17] = NAN;
    run_thrice(p);
    p = add_pushes(s, 5, 33, -1, 100, ", one of them infinite");
    p.forces[17] = -INFINITY;
    run_once(p);
}

/* Each large force has an opposite. What is left is made of small ones, of which even a double
 * keeps more or less, depending on how large the sum was when they came. */
static void add_cancelling_case(suite *s, int body_count, int push_count)
{
    pushes p = add_pushes(s, body_count, push_count, -1, 1e-9f, ", the large ones cancelling");
    int third = push_count / 3;
    for (int i = 0; i < third; i++) {
        p.forces[i] = trial_random_between(p.t, -1000, 1000);
        p.forces[2 * third + i] = -p.forces[i];
        p.owners[2 * third + i] = p.owners[i];
    }
    run_thrice(p);
}

void judge_prepare(suite *s)
{
    run_once(add_pushes(s, 0, 0, -1, 100, ""));
    run_once(add_pushes(s, 3, 0, -1, 100, ""));
    run_thrice(add_pushes(s, 1, 1, -1, 100, ""));
    run_thrice(add_pushes(s, 1, 31, -1, 100, ""));
    run_thrice(add_pushes(s, 40, 129, -1, 100, ""));
    add_extreme_cases(s);
    add_cancelling_case(s, 7, 1500);
    run_once(add_pushes(s, 1, 8192, 0.9f, 127, ", all nearly as large as the largest"));

    pushes p = add_pushes(s, 513, 4097, -1, 100, ", the last of them -1e20");
    p.forces[p.count - 1] = -1e20f;
    run_once(p);

    // Too many sums for 512 blocks to keep in 32 KB of shared memory each.
    enum { MANY = (1 << 21) + 4099 };
    p = add_pushes(s, MANY, 40, -1, 100, "");
    p.owners[0] = MANY - 1;
    p.owners[1] = 1 << 21;
    run_once(p);

    run_thrice(add_pushes(s, 4091, 30011, -1, 100, ""));
}

static bool fail_total(trial *t, int body, float got, const exact_total *want, float largest)
{
    if (want->push_count == 0)
        return judge_fail(t,
                          "totals[%d] should be 0, but is %.9g\nNo push is on body %d. Its "
                          "total must still be set.",
                          body, got, body);
    judge_fail(t, "totals[%d] should be %.9g, but is %.9g", body, (float)want->sum, got);
    judge_advise(t,
                 "Body %d has %d push%s and the largest force is %g, so its sum may be off by "
                 "%.2g before it is rounded to a float.",
                 body, want->push_count, want->push_count == 1 ? "" : "es", largest,
                 allowed_error(want, largest));
    if (is_within(got, want, 0x1p16 * allowed_error(want, largest)))
        judge_advise(t, "It is close, so bits were lost: in adding floats, or to a coarse scale.");
    else
        judge_advise(t, "In fixed point, does the scale follow the largest |force| of all? It must "
                        "neither overflow itself nor let a sum of 2^28 forces do so.");
    return false;
}

static bool judge_accuracy(trial *t, const float *got)
{
    int body_count = trial_int(t, "body_count");
    exact_total *want = trial_scratch(t, body_count, sizeof *want);
    float largest = add_exactly(want, trial_array(t, "owners"), trial_array(t, "forces"),
                                trial_int(t, "push_count"));
    for (int b = 0; b < body_count; b++) {
        if (!isfinite(want[b].sum) && isfinite(got[b]))
            return judge_fail(t,
                              "totals[%d] should be infinite or NaN, but is %.9g\nAn integer "
                              "has no such value, so look for them before you convert.",
                              b, got[b]);
        if (isfinite(largest) && !is_within(got[b], &want[b], allowed_error(&want[b], largest)))
            return fail_total(t, b, got[b], &want[b], largest);
    }
    return true;
}

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool judge_same_bits(trial *t, const float *first, const char *result, const char *when)
{
    int body_count = trial_int(t, "body_count");
    const float *later = trial_result(t, result, body_count, sizeof(float));
    for (int b = 0; b < body_count; b++)
        if (bits_of(first[b]) != bits_of(later[b]))
            return judge_fail(t,
                              "totals[%d] was %.9g at first, but %.9g %s\nIf they are close, the "
                              "order of addition shows: doubles round too, and integers do not. "
                              "If not, is the scratch memory cleared in every call?",
                              b, first[b], later[b], when);
    return true;
}

void judge_trial(trial *t)
{
    const float *got = trial_result(t, "totals", trial_int(t, "body_count"), sizeof(float));
    if (judge_accuracy(t, got) && trial_int(t, "is_repeated") &&
        judge_same_bits(t, got, "repeated totals", "in a second call with the same list"))
        judge_same_bits(t, got, "shuffled totals", "with the same pushes in another order");
}
