/* What the two sides of the benchmark of densities share. */
#pragma once
#include <stddef.h>

#include "c_linkage.h"
#include "cell_grid.h"

/* All is on the device. The search's radius is 1, and no point is that near an edge. */
typedef struct {
    Position *points;
    float *densities; // In the points' first order.
    int *order;
    Position *sorted;
} Swarm;

#ifdef __CUDACC__
/* Thread k fetches the point that comes kth. */
static __global__ void put_in_order(Swarm s, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n)
        s.sorted[k] = s.points[s.order[k]];
}
#endif

/* cell_densities.cu: the last two arrays are scratch memory. */
C_LINKAGE void find_densities_by_cells(Swarm s, int n, Grid grid, int *d_starts,
                                       float *d_sorted_densities);

/* tree_densities.cu: the scratch memory holds the keys and the nodes. */
C_LINKAGE size_t tree_scratch_bytes(int n);
C_LINKAGE void find_densities_by_tree(Swarm s, int n, void *d_scratch);
