/* Port counting-sort.original.c. Read counting-sort.md first.
 *
 * Check with:  build/bin/warpup check 15-cells-and-histograms/counting-sort */
#include "counting-sort.h"
#include "cuda_check.h"
#include "primitives/primitives.h"

void sort_into_cells(int *d_starts, int *d_order, const Position *d_points, int n, Grid grid)
{
    // TODO: Write the kernels above this function, and launch them here.
}
