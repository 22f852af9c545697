/* Whether a port's sum agrees with the original's. Read fair-tolerance.md first.
 *
 * Check with:  build/bin/warpup check 12-finding-mistakes/fair-tolerance */
#include <float.h>
#include <math.h>

#include "fair-tolerance.h"

bool sums_agree(float got, float want, const float *terms, int n)
{
    float allowed = 1e-6f;
    if (fabsf(got - want) > allowed)
        return false;
    return true;
}
