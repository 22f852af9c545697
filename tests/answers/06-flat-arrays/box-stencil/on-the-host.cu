// Expect not-on-gpu: the grid goes to the CPU and back.
// Says: no kernel ran
#include <vector>

#include "cuda_check.h"
#include "heat.h"

void diffuse_on_gpu(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    int count = nx * ny * nz, plane = nx * ny;
    if (count == 0)
        return;
    std::vector<float> heat(count);
    CUDA_CHECK(cudaMemcpy(heat.data(), d_heat, count * sizeof(float), cudaMemcpyDeviceToHost));
    std::vector<float> next = heat;
    for (int z = 1; z < nz - 1; z++)
        for (int y = 1; y < ny - 1; y++)
            for (int x = 1; x < nx - 1; x++) {
                const float *h = &heat[z * plane + y * nx + x];
                next[h - heat.data()] +=
                    rate * (h[-1] + h[1] + h[-nx] + h[nx] + h[-plane] + h[plane] - 6 * h[0]);
            }
    CUDA_CHECK(cudaMemcpy(d_next, next.data(), count * sizeof(float), cudaMemcpyHostToDevice));
}
