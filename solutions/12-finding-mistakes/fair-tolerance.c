/* Whether a port's sum agrees with the original's. */
#include <float.h>
#include <math.h>

#include "fair-tolerance.h"

bool sums_agree(float got, float want, const float *terms, int n)
{
    double size = 0; // No partial sum is larger, in any order.
    for (int i = 0; i < n; i++)
        size += fabsf(terms[i]);
    double allowed = (double)n * FLT_EPSILON * size;
    return fabsf(got - want) <= allowed; // False for a NaN.
}
