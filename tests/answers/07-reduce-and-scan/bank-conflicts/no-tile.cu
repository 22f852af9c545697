// Expect over-budget: no shared memory and no conflicts, but scattered stores.
// Says: store sectors
#include "census.h"

__global__ void transpose(float *tracks, const float *film, int n, int frame_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n * frame_count)
        tracks[i % n * frame_count + i / n] = film[i];
}

void film_to_tracks(float *d_tracks, const float *d_film, int n, int frame_count)
{
    transpose<<<n * frame_count / 128 + 1, 128>>>(d_tracks, d_film, n, frame_count);
}
