// Finishes a dot product in one launch: the last block to take a ticket adds up the fenced partial
// sums.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

#define CUDA_CHECK(call)                                                          \
    do {                                                                          \
        cudaError_t err_ = (call);                                                \
        if (err_ != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(err_)); \
            exit(1);                                                              \
        }                                                                         \
    } while (0)

static uint32_t seed = 38842u;
static uint32_t rnd()
{
    seed = seed * 1664525u + 1013904223u;
    return seed ^ (seed >> 16);
}
static uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < bytes; i++)
        h = (h ^ ((const unsigned char *)data)[i]) * 16777619u;
    return h;
}

#define THREADS 64
__device__ unsigned int ticketCounter = 0;

__device__ long long blockSum(long long v)
{
    __shared__ long long s[THREADS];
    s[threadIdx.x] = v;
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half)
            s[threadIdx.x] += s[threadIdx.x + half];
        __syncthreads();
    }
    return threadIdx.x == 0 ? s[0] : 0;
}

__global__ void dot(const int *a, const int *b, int n, volatile long long *partial,
                    long long *result)
{
    __shared__ bool amLast;
    long long sum = 0;
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        sum += (long long)a[i] * b[i];
    sum = blockSum(sum);
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sum;
        __threadfence();
        amLast = atomicInc(&ticketCounter, gridDim.x - 1) ==
                 gridDim.x - 1; // wraps to 0 for the next launch
        __threadfence();
    }
    __syncthreads();
    if (amLast) {
        sum = 0;
        for (int i = threadIdx.x; i < gridDim.x; i += THREADS)
            sum += partial[i];
        sum = blockSum(sum);
        if (threadIdx.x == 0)
            *result = sum;
    }
}

int main()
{
    const int n = 15000, grids[3] = {1, 13, 150};
    std::vector<int> h(2 * n);
    for (int &v : h)
        v = (int)(rnd() % 2000001) - 1000000;
    long long expected = 0, got = 0, partial[150], *d_partial, *d_result;
    for (int i = 0; i < n; i++)
        expected += (long long)h[i] * h[n + i];
    int *d_in;
    CUDA_CHECK(cudaMalloc(&d_in, 2 * n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_partial, sizeof(partial)));
    CUDA_CHECK(cudaMalloc(&d_result, sizeof(long long)));
    CUDA_CHECK(cudaMemcpy(d_in, h.data(), 2 * n * sizeof(int), cudaMemcpyHostToDevice));
    for (int blocks : grids) {
        dot<<<blocks, THREADS>>>(d_in, d_in + n, n, d_partial, d_result);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpy(&got, d_result, sizeof(got), cudaMemcpyDeviceToHost));
        CUDA_CHECK(
            cudaMemcpy(partial, d_partial, blocks * sizeof(long long), cudaMemcpyDeviceToHost));
        printf("%d blocks: partials %08x dot %lld %s\n", blocks,
               fnv(partial, blocks * sizeof(long long)), got, got == expected ? "ok" : "wrong");
    }
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_partial));
    CUDA_CHECK(cudaFree(d_result));
    return 0;
}
