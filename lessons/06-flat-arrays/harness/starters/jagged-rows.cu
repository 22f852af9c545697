/* The lengths are right, but every trail has a copy of its own, and as much room as the longest.
 * Read jagged-rows.md first.
 *
 * Check with:  build/bin/warpup check 06-flat-arrays/jagged-rows */
#include <vector>

#include "cuda_check.h"
#include "trails.h"

enum { BLOCK_SIZE = 128 };

// TODO: Find this thread's trail among trails that lie end to end, with no room between them.
__global__ void measure(float *lengths, const Vec3 *points, const int *counts, int longest,
                        int trail_count)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= trail_count)
        return;

    int begin = t * longest, end = begin + counts[t];
    float length = 0.0f;
    for (int i = begin + 1; i < end; i++) {
        Vec3 step = vec3_subtract(points[i], points[i - 1]);
        length += sqrtf(vec3_dot(step, step));
    }
    lengths[t] = length;
}

void trail_lengths_on_gpu(float *lengths, const std::vector<std::vector<Vec3>> &trails)
{
    int trail_count = trails.size();
    if (trail_count == 0)
        return; // A grid of no blocks is an error.

    // TODO: Pack the trails on the host, and note where each begins.
    std::vector<int> counts;
    int longest = 0;
    for (int t = 0; t < trail_count; t++) {
        counts.push_back(trails[t].size());
        longest = counts[t] > longest ? counts[t] : longest;
    }

    // TODO: Send all the points with one copy, and send no padding.
    Vec3 *d_points;
    int *d_counts;
    float *d_lengths;
    size_t counts_bytes = counts.size() * sizeof(int);
    size_t lengths_bytes = trail_count * sizeof(float);
    CUDA_CHECK(cudaMalloc(&d_points, trail_count * longest * sizeof(Vec3)));
    CUDA_CHECK(cudaMalloc(&d_counts, counts_bytes));
    CUDA_CHECK(cudaMalloc(&d_lengths, lengths_bytes));
    for (int t = 0; t < trail_count; t++) {
        Vec3 *d_row = d_points + t * longest;
        size_t row_bytes = counts[t] * sizeof(Vec3);
        CUDA_CHECK(cudaMemcpy(d_row, trails[t].data(), row_bytes, cudaMemcpyHostToDevice));
    }
    CUDA_CHECK(cudaMemcpy(d_counts, counts.data(), counts_bytes, cudaMemcpyHostToDevice));

    int block_count = (trail_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    measure<<<block_count, BLOCK_SIZE>>>(d_lengths, d_points, d_counts, longest, trail_count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(lengths, d_lengths, lengths_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_points));
    CUDA_CHECK(cudaFree(d_counts));
    CUDA_CHECK(cudaFree(d_lengths));
}
