/* The densities of unsorted points, by the lesson's counting sort and cell list. */
#include "cell-list.h"
#include "counting-sort.h"
#include "cuda_check.h"
#include "densities.h"

enum { BLOCK_SIZE = 128 };

static __global__ void put_back(Swarm s, const float *sorted_densities, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n)
        s.densities[s.order[k]] = sorted_densities[k];
}

void find_densities_by_cells(Swarm s, int n, Grid grid, int *d_starts, float *d_sorted_densities)
{
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    sort_into_cells(d_starts, s.order, s.points, n, grid);
    put_in_order<<<block_count, BLOCK_SIZE>>>(s, n);
    find_densities(d_sorted_densities, s.sorted, d_starts, n, grid, 1);
    put_back<<<block_count, BLOCK_SIZE>>>(s, d_sorted_densities, n);
    CUDA_CHECK(cudaGetLastError());
}
