/* The sums that fair-tolerance.c is asked about. */
#pragma once
#include <float.h>
#include <math.h>
#include <stdbool.h>

/* What the port did. The first three are right. */
enum { IN_PAIRS, BACKWARDS, FORWARDS, LAST_LOST, TOO_LARGE, TOO_SMALL, NOT_A_NUMBER, INFINITE };

static inline float sum_in_pairs(const float *terms, int n)
{
    if (n <= 1)
        return n ? terms[0] : 0;
    return sum_in_pairs(terms, n / 2) + sum_in_pairs(terms + n / 2, n - n / 2);
}

static inline float sum_by(int way, const float *terms, int n)
{
    float sum = 0, size = 0;
    for (int i = 0; i < n - (way == LAST_LOST); i++) {
        sum += terms[way == BACKWARDS ? n - 1 - i : i];
        size += fabsf(terms[i]);
    }
    // The page has a student refuse what is off by ten times the bound.
    float error = 11 * (float)n * FLT_EPSILON * size;
    switch (way) {
    case IN_PAIRS:
        return sum_in_pairs(terms, n);
    case TOO_LARGE:
        return sum + error;
    case TOO_SMALL:
        return sum - error;
    case NOT_A_NUMBER:
        return NAN;
    case INFINITE:
        return INFINITY;
    default:
        return sum;
    }
}

static inline bool is_reordered_sum(float sum, const float *terms, int n)
{
    return sum == sum_by(IN_PAIRS, terms, n) || sum == sum_by(BACKWARDS, terms, n) ||
           sum == sum_by(FORWARDS, terms, n);
}
