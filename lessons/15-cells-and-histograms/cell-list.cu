/* Port cell-list.original.c. Read cell-list.md first.
 *
 * Check with:  build/bin/warpup check 15-cells-and-histograms/cell-list */
#include "cell-list.h"
#include "cuda_check.h"

void find_densities(float *d_densities, const Position *d_points, const int *d_starts, int n,
                    Grid grid, float radius)
{
    // TODO: Write a kernel above this function, and launch it here.
}
