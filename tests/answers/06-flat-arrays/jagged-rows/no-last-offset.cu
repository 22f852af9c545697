// Expect out-of-bounds: there is one offset more than there are trails, and it is not sent.
#include <vector>

#include "cuda_check.h"
#include "trails.h"

enum { BLOCK_SIZE = 128 };

__global__ void measure(float *lengths, const Vec3 *points, const int *offsets, int trail_count)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= trail_count)
        return;

    int begin = offsets[t], end = offsets[t + 1];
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
        return;

    std::vector<Vec3> points;
    std::vector<int> offsets = {0};
    for (int t = 0; t < trail_count; t++) {
        points.insert(points.end(), trails[t].begin(), trails[t].end());
        offsets.push_back(points.size());
    }

    Vec3 *d_points;
    int *d_offsets;
    float *d_lengths;
    size_t points_bytes = points.size() * sizeof(Vec3);
    size_t offsets_bytes = trail_count * sizeof(int);
    size_t lengths_bytes = trail_count * sizeof(float);
    CUDA_CHECK(cudaMalloc(&d_points, points_bytes));
    CUDA_CHECK(cudaMalloc(&d_offsets, offsets_bytes));
    CUDA_CHECK(cudaMalloc(&d_lengths, lengths_bytes));
    CUDA_CHECK(cudaMemcpy(d_points, points.data(), points_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_offsets, offsets.data(), offsets_bytes, cudaMemcpyHostToDevice));

    int block_count = (trail_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    measure<<<block_count, BLOCK_SIZE>>>(d_lengths, d_points, d_offsets, trail_count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(lengths, d_lengths, lengths_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_points));
    CUDA_CHECK(cudaFree(d_offsets));
    CUDA_CHECK(cudaFree(d_lengths));
}
