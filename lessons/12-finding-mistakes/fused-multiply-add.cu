/* The nearest depot, with a warp for each house. Read fused-multiply-add.md first.
 *
 * Check with:  build/bin/warpup check 12-finding-mistakes/fused-multiply-add */
#include "cuda_check.h"
#include "fused-multiply-add.h"

enum { WARP_SIZE = 32, BLOCK_SIZE = 128, HOUSES_IN_BLOCK = BLOCK_SIZE / WARP_SIZE };

static __device__ float squared_distance(Spot a, Spot b)
{
    float dx = a.x - b.x, dy = a.y - b.y;
    return dx * dx + dy * dy;
}

/* Each lane finds the best of every 32nd depot, and then the warp finds the best of those. */
static __global__ void find_nearest(int *chosen, const Spot *houses, int n, const Spot *depots,
                                    int depot_count)
{
    int i = blockIdx.x * HOUSES_IN_BLOCK + threadIdx.x / WARP_SIZE, lane = threadIdx.x % WARP_SIZE;
    if (i >= n)
        return; // The whole warp leaves, so no shuffle lacks a lane.

    float least = INFINITY;
    int best = 0;
    for (int d = lane; d < depot_count; d += WARP_SIZE) {
        float squared = squared_distance(houses[i], depots[d]);
        if (squared < least) {
            least = squared;
            best = d;
        }
    }
    for (int half = WARP_SIZE / 2; half > 0; half /= 2) {
        float their_least = __shfl_down_sync(0xffffffff, least, half);
        int their_best = __shfl_down_sync(0xffffffff, best, half);
        if (their_least < least) {
            least = their_least;
            best = their_best;
        }
    }
    if (lane == 0)
        chosen[i] = best;
}

void choose_depots(int *chosen, const Spot *houses, int n, const Spot *depots, int depot_count)
{
    Spot *d_houses, *d_depots;
    int *d_chosen;
    CUDA_CHECK(cudaMalloc(&d_houses, n * sizeof *houses));
    CUDA_CHECK(cudaMalloc(&d_depots, depot_count * sizeof *depots));
    CUDA_CHECK(cudaMalloc(&d_chosen, n * sizeof *chosen));
    CUDA_CHECK(cudaMemcpy(d_houses, houses, n * sizeof *houses, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_depots, depots, depot_count * sizeof *depots, cudaMemcpyHostToDevice));

    int block_count = (n + HOUSES_IN_BLOCK - 1) / HOUSES_IN_BLOCK;
    find_nearest<<<block_count, BLOCK_SIZE>>>(d_chosen, d_houses, n, d_depots, depot_count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(chosen, d_chosen, n * sizeof *chosen, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_chosen));
    CUDA_CHECK(cudaFree(d_depots));
    CUDA_CHECK(cudaFree(d_houses));
}
