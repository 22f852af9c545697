/* Port spring-rows.original.c. Read spring-rows.md first.
 *
 * Check with:  build/bin/warpup check 16-sparse-and-irregular/spring-rows */
#include "cuda_check.h"
#include "spring-rows.h"

void pull_knots(float *d_results, const int *d_starts, const int *d_columns, const float *d_values,
                const float *d_heights, const float *d_masses, int n)
{
    // TODO: Write a kernel above this function, and launch it here.
}
