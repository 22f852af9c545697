/* Ponds, with four kernels to a day. */
#include "cuda_check.h"
#include "first-difference.h"

enum { BLOCK_SIZE = 128 };

static __global__ void add_rain(float *water, const Pond *ponds, float rain, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        water[i] += rain * ponds[i].catchment;
}

static __global__ void find_outflow(float *outflow, const float *water, const Pond *ponds, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float let_out = water[i] * ponds[i].outlet;
    float spilt = fmaxf(water[i] - let_out - ponds[i].capacity, 0);
    outflow[i] = let_out + spilt;
}

static __global__ void pass_down(float *inflow, const float *outflow, const Pond *ponds, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && ponds[i].below != SEA)
        atomicAdd(&inflow[ponds[i].below], outflow[i]); // Several ponds may drain into one.
}

static __global__ void settle(float *water, const float *inflow, const float *outflow, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        water[i] += inflow[i] - outflow[i];
}

void run_ponds(float *water, const Pond *ponds, int n, const float *rain, int day_count)
{
    size_t size_bytes = n * sizeof *water;
    Pond *d_ponds;
    float *d_water, *d_outflow, *d_inflow;
    CUDA_CHECK(cudaMalloc(&d_ponds, n * sizeof *ponds));
    CUDA_CHECK(cudaMalloc(&d_water, size_bytes));
    CUDA_CHECK(cudaMalloc(&d_outflow, size_bytes));
    CUDA_CHECK(cudaMalloc(&d_inflow, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_ponds, ponds, n * sizeof *ponds, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_water, water, size_bytes, cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    for (int day = 0; day < day_count; day++) {
        add_rain<<<block_count, BLOCK_SIZE>>>(d_water, d_ponds, rain[day], n);
        WARPUP_CHECKPOINT("rained on", d_water, n);
        find_outflow<<<block_count, BLOCK_SIZE>>>(d_outflow, d_water, d_ponds, n);
        WARPUP_CHECKPOINT("outflow", d_outflow, n);
        CUDA_CHECK(cudaMemset(d_inflow, 0, size_bytes));
        pass_down<<<block_count, BLOCK_SIZE>>>(d_inflow, d_outflow, d_ponds, n);
        WARPUP_CHECKPOINT("inflow", d_inflow, n);
        settle<<<block_count, BLOCK_SIZE>>>(d_water, d_inflow, d_outflow, n);
        WARPUP_CHECKPOINT("settled", d_water, n);
        CUDA_CHECK(cudaGetLastError());
    }

    CUDA_CHECK(cudaMemcpy(water, d_water, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_inflow));
    CUDA_CHECK(cudaFree(d_outflow));
    CUDA_CHECK(cudaFree(d_water));
    CUDA_CHECK(cudaFree(d_ponds));
}
