/* All-pairs pulls, with a thread for each body and a tile of the others for each block. */
#include "all-pairs.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 }; // Also the bodies in a tile, since each thread fetches one.

typedef struct {
    float x, y, mass;
} Body;

typedef struct {
    float x, y;
} Pull;

static __device__ Body body_at(const float *bodies, int i)
{
    Body body = {bodies[3 * i], bodies[3 * i + 1], bodies[3 * i + 2]};
    return body;
}

/* A body's pull on itself comes out as 0, so it needs no special case. */
static __device__ void add_pull(Pull *sum, Body self, Body other, float softening)
{
    float dx = other.x - self.x, dy = other.y - self.y;
    float r2 = dx * dx + dy * dy + softening * softening;
    float strength = other.mass;
    float scale = strength / (r2 * sqrtf(r2));
    sum->x += scale * dx;
    sum->y += scale * dy;
}

static __global__ void sum_pulls(float *pulls, const float *bodies, float softening, int n)
{
    __shared__ Body tile[BLOCK_SIZE];
    int t = threadIdx.x, i = blockIdx.x * BLOCK_SIZE + t;

    // A spare thread must stay to fetch. It works on the last body, and drops the result.
    Body self = body_at(bodies, min(i, n - 1));
    Pull sum = {0, 0};
    for (int first = 0; first < n; first += BLOCK_SIZE) {
        int count = min(BLOCK_SIZE, n - first);
        if (t < count)
            tile[t] = body_at(bodies, first + t);
        __syncthreads(); // The tile is full before anybody reads it.

        for (int j = 0; j < count; j++)
            add_pull(&sum, self, tile[j], softening);
        __syncthreads(); // Everybody is done with it before the next one is written.
    }

    if (i < n) {
        pulls[2 * i] = sum.x;
        pulls[2 * i + 1] = sum.y;
    }
}

void pull_bodies(float *d_pulls, const float *d_bodies, float softening, int n)
{
    if (n == 0)
        return; // A launch of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    sum_pulls<<<block_count, BLOCK_SIZE>>>(d_pulls, d_bodies, softening, n);
    CUDA_CHECK(cudaGetLastError());
}
