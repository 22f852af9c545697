// Expect passed: one copy does the faces, and a thread walks each inner column.
#include "cuda_check.h"
#include "heat.h"

__global__ void inside(float *next, const float *heat, int nx, int ny, int nz, float rate)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x, x = column % nx, y = column / nx;
    if (x < 1 || x > nx - 2 || y < 1 || y > ny - 2)
        return;
    const int steps[3] = {1, nx, nx * ny};
    for (int z = 1; z < nz - 1; z++) {
        int i = z * nx * ny + column;
        float flow = 0;
        for (int step : steps)
            flow += (heat[i - step] - heat[i]) + (heat[i + step] - heat[i]);
        next[i] = heat[i] + rate * flow;
    }
}

void diffuse_on_gpu(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    if (nx * ny * nz == 0)
        return;
    CUDA_CHECK(cudaMemcpy(d_next, d_heat, nx * ny * nz * sizeof(float), cudaMemcpyDeviceToDevice));
    inside<<<nx * ny / 64 + 1, 64>>>(d_next, d_heat, nx, ny, nz, rate);
}
