/* What the two sides of the benchmark of densities share. */
#pragma once
#include "bench/bench.h"
#include "cell_grid.h"

/* All is on the device. The search's radius is 1, and no point is that near an edge. */
typedef struct {
    Position *points;
    float *densities; // In the points' first order.
    int *order;
    Position *sorted;
} Swarm;

/* Thread k fetches the point that comes kth. */
static __global__ void put_in_order(Swarm s, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n)
        s.sorted[k] = s.points[s.order[k]];
}

/* tree_densities.cu: the scratch memory holds the keys and the nodes. */
size_t tree_scratch_bytes(int n);
void find_densities_by_tree(Swarm s, int n, void *d_scratch);
