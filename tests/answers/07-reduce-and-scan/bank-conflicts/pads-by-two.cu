// Expect over-budget: a stride of 34 puts two lanes in each even bank.
#include "census.h"
#include "cuda_check.h"

enum { TILE_SIZE = 32 };

__global__ void transpose(float *tracks, const float *film, int n, int frame_count)
{
    __shared__ float tile[TILE_SIZE][TILE_SIZE + 2];
    int first_particle = blockIdx.x * TILE_SIZE, first_frame = blockIdx.y * TILE_SIZE;

    int particle = first_particle + threadIdx.x, frame = first_frame + threadIdx.y;
    if (particle < n && frame < frame_count)
        tile[threadIdx.y][threadIdx.x] = film[frame * n + particle];

    __syncthreads();

    particle = first_particle + threadIdx.y;
    frame = first_frame + threadIdx.x;
    if (particle < n && frame < frame_count)
        tracks[particle * frame_count + frame] = tile[threadIdx.x][threadIdx.y];
}

void film_to_tracks(float *d_tracks, const float *d_film, int n, int frame_count)
{
    if (n == 0 || frame_count == 0)
        return;

    dim3 block(TILE_SIZE, TILE_SIZE);
    dim3 grid((n + TILE_SIZE - 1) / TILE_SIZE, (frame_count + TILE_SIZE - 1) / TILE_SIZE);
    transpose<<<grid, block>>>(d_tracks, d_film, n, frame_count);
    CUDA_CHECK(cudaGetLastError());
}
