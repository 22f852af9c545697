/* The speeds along a track, with a thread for each fix. */
#include "cuda_check.h"
#include "track-speeds.h"

enum { BLOCK_SIZE = 128 };

typedef struct {
    float x, y; // Metres.
} Point;

/* Where the robot was at fix i, which may be from -1 to n. */
static __device__ Point position(const float *track, int n, int i)
{
    if (i < 0 || i >= n)
        i = i < 0 ? 0 : n - 1;
    Point fix = {track[2 * i], track[2 * i + 1]};
    return fix;
}

static __device__ float distance(Point from, Point to)
{
    float dx = to.x - from.x, dy = to.y - from.y;
    return sqrtf(dx * dx + dy * dy);
}

/* A thread writes one speed. It reads its neighbours' fixes too, which nobody writes. */
static __global__ void find_speeds(float *speeds, const float *track, float interval, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    Point before = position(track, n, i - 1), after = position(track, n, i + 1);
    speeds[i] = distance(before, after) / (2 * interval);
}

void track_speeds(float *d_speeds, const float *d_track, float interval, int n)
{
    if (n == 0)
        return; // A launch of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    find_speeds<<<block_count, BLOCK_SIZE>>>(d_speeds, d_track, interval, n);
    CUDA_CHECK(cudaGetLastError());
}
