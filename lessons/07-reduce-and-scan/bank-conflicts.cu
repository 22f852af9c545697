/* A transpose through shared memory. Read bank-conflicts.md first.
 *
 * TODO: Rid the tile of its bank conflicts. Loads and stores in global memory are coalesced, and
 *       must stay so. */
#include "census.h"
#include "cuda_check.h"

enum { TILE_SIZE = 32 };

/* A block turns one tile. A warp is one row of the block: threadIdx.x runs across its lanes. */
__global__ void transpose(float *tracks, const float *film, int n, int frame_count)
{
    __shared__ float tile[TILE_SIZE][TILE_SIZE];
    int first_particle = blockIdx.x * TILE_SIZE, first_frame = blockIdx.y * TILE_SIZE;

    // In: a warp takes neighbouring particles of one frame.
    int particle = first_particle + threadIdx.x, frame = first_frame + threadIdx.y;
    if (particle < n && frame < frame_count)
        tile[threadIdx.y][threadIdx.x] = film[frame * n + particle];

    __syncthreads(); // A warp is about to read what all the others wrote.

    // Out: a warp takes neighbouring frames of one particle.
    particle = first_particle + threadIdx.y;
    frame = first_frame + threadIdx.x;
    if (particle < n && frame < frame_count)
        tracks[particle * frame_count + frame] = tile[threadIdx.x][threadIdx.y];
}

void film_to_tracks(float *d_tracks, const float *d_film, int n, int frame_count)
{
    if (n == 0 || frame_count == 0)
        return; // A grid of no blocks is an error.

    dim3 block(TILE_SIZE, TILE_SIZE);
    dim3 grid((n + TILE_SIZE - 1) / TILE_SIZE, (frame_count + TILE_SIZE - 1) / TILE_SIZE);
    transpose<<<grid, block>>>(d_tracks, d_film, n, frame_count);
    CUDA_CHECK(cudaGetLastError());
}
