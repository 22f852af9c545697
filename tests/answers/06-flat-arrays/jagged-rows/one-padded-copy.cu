// Expect over-budget: one copy, but of a rectangle as wide as the longest trail.
// Says: Send no padding
#include "trails.h"

__global__ void measure(float *lengths, const Vec3 *points, const int2 *ranges, int n)
{
    for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) {
        const Vec3 *trail = points + ranges[t].x;
        double length = 0;
        for (int i = ranges[t].y - 1; i > 0; i--) {
            Vec3 step = vec3_subtract(trail[i], trail[i - 1]);
            length += sqrtf(vec3_dot(step, step));
        }
        lengths[t] = length;
    }
}

template <typename T> static T *upload(const std::vector<T> &values)
{
    T *d_values;
    cudaMalloc(&d_values, values.size() * sizeof(T));
    cudaMemcpy(d_values, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    return d_values;
}

void trail_lengths_on_gpu(float *lengths, const std::vector<std::vector<Vec3>> &trails)
{
    std::vector<Vec3> points;
    std::vector<int2> ranges;
    size_t longest = 0;
    for (const auto &trail : trails)
        longest = max(longest, trail.size());
    for (const auto &trail : trails) {
        ranges.push_back(make_int2(points.size(), trail.size()));
        for (Vec3 point : trail)
            points.push_back(point);
        points.resize(ranges.size() * longest);
    }
    Vec3 *d_points = upload(points);
    int2 *d_ranges = upload(ranges);
    float *d_lengths = upload(std::vector<float>(trails.size()));
    measure<<<3, 64>>>(d_lengths, d_points, d_ranges, trails.size());
    cudaMemcpy(lengths, d_lengths, trails.size() * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(d_points);
    cudaFree(d_ranges);
    cudaFree(d_lengths);
}
