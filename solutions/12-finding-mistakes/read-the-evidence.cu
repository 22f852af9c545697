/* Dry spells, in one pass over the days. */
#include "read-the-evidence.h"

__global__ void find_dry_spells(int *spells, const float *rain, int n, int day_count)
{
    int stride = gridDim.x * blockDim.x;
    for (int g = blockIdx.x * blockDim.x + threadIdx.x; g < n; g += stride) {
        int run = 0; // Dry days in a row, up to the present one.
        int longest = 0;
        for (int day = 0; day < day_count; day++) {
            run = rain[day * n + g] < DRY_BELOW ? run + 1 : 0;
            longest = max(longest, run);
        }
        spells[g] = longest;
    }
}
