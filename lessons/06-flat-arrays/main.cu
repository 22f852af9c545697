/* The whole program of lesson 06: ten steps on the GPU, compared with the CPU.
 * README.md has the command that builds it. */
#include <math.h>
#include <string.h>

#include "cuda_check.h"
#include "heat.h"

enum { NX = 40, NY = 20, NZ = 10, CELL_COUNT = NX * NY * NZ, STEP_COUNT = 10 };
static const float rate = 0.125f; // Above 1/6, a cell would give away more heat than it has.

/* Each step reads one grid and writes the other. Then they swap roles, and nothing is copied. */
static void run_on_gpu(float *result, const float *start)
{
    size_t size_bytes = CELL_COUNT * sizeof(float);
    float *d_grid[2];
    CUDA_CHECK(cudaMalloc(&d_grid[0], size_bytes));
    CUDA_CHECK(cudaMalloc(&d_grid[1], size_bytes));
    CUDA_CHECK(cudaMemcpy(d_grid[0], start, size_bytes, cudaMemcpyHostToDevice));
    for (int step = 0; step < STEP_COUNT; step++)
        diffuse_on_gpu(d_grid[(step + 1) % 2], d_grid[step % 2], NX, NY, NZ, rate);
    CUDA_CHECK(cudaMemcpy(result, d_grid[STEP_COUNT % 2], size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_grid[0]));
    CUDA_CHECK(cudaFree(d_grid[1]));
}

int main(void)
{
    static float heat[CELL_COUNT], next[CELL_COUNT], from_gpu[CELL_COUNT];
    for (int i = 0; i < CELL_COUNT; i += 7)
        heat[i] = 100.0f;

    run_on_gpu(from_gpu, heat);
    for (int step = 0; step < STEP_COUNT; step++) {
        diffuse_on_cpu(next, heat, NX, NY, NZ, rate);
        memcpy(heat, next, sizeof heat);
    }

    int right_count = 0;
    for (int i = 0; i < CELL_COUNT; i++)
        right_count += fabsf(from_gpu[i] - heat[i]) <= 1e-3f;
    printf("%d of %d cells agree with the CPU after %d steps\n", right_count, CELL_COUNT,
           STEP_COUNT);
    return right_count == CELL_COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
