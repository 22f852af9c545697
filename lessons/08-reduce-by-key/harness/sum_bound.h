/* The error bound of fast_sum.h, for the judge and the benchmark. */
#pragma once
#include <math.h>
#include <stdbool.h>

/* The pushes on one body. A long double's own error is far below the bound, and cannot overflow. */
typedef struct {
    long double sum;
    int push_count;
} exact_total;

/* Adds the pushes to totals, which start at zero. Returns the greatest |force|, or infinity if one
 * is not finite. */
static inline float add_exactly(exact_total *totals, const int *owners, const float *forces,
                                int push_count)
{
    float largest = 0;
    for (int i = 0; i < push_count; i++) {
        totals[owners[i]].sum += forces[i];
        totals[owners[i]].push_count++;
        largest = isnan(forces[i]) ? INFINITY : fmaxf(largest, fabsf(forces[i]));
    }
    return largest;
}

static inline double allowed_error(const exact_total *want, float largest)
{
    return want->push_count * (double)largest * 0x1p-32;
}

/* Whether got is the float nearest to some number within error of the sum. */
static inline bool is_within(float got, const exact_total *want, double error)
{
    return (float)(want->sum - error) <= got && got <= (float)(want->sum + error);
}
