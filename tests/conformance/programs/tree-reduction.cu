// Sums an array with interleaved, sequential and warp-finished shared-memory trees, relaunching
// until one value is left.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <utility>
#include <vector>

#define CUDA_CHECK(call)                                                          \
    do {                                                                          \
        cudaError_t err_ = (call);                                                \
        if (err_ != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(err_)); \
            exit(1);                                                              \
        }                                                                         \
    } while (0)

static uint32_t seed = 82618u;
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

__global__ void interleaved(const int *in, int *out, int n)
{
    extern __shared__ int s[];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0;
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        if (t % (2 * step) == 0)
            s[t] += s[t + step];
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
}

__global__ void sequential(const int *in, int *out, int n)
{
    extern __shared__ int s[];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    s[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int half = blockDim.x >> 1; half > 0; half >>= 1) {
        if (t < half)
            s[t] += s[t + half];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
}

template <int THREADS> __global__ void warpFinished(const int *in, int *out, int n)
{
    __shared__ int s[THREADS];
    int t = threadIdx.x, i = blockIdx.x * THREADS + t;
    int v = s[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int half = THREADS / 2; half > 32; half /= 2) {
        if (t < half)
            s[t] = v += s[t + half];
        __syncthreads();
    }
    if (t >= 32)
        return;
    for (int half = 32; half > 0; half /= 2) {
        v += s[t + half];
        __syncwarp();
        s[t] = v;
        __syncwarp();
    }
    if (t == 0)
        out[blockIdx.x] = v;
}

int main()
{
    const int N = 17001, T = 128;
    std::vector<int> data(N);
    int expected = 0, *a, *b;
    for (int &v : data)
        expected += v = (int)(rnd() % 2001) - 900;
    printf("input %08x\n", fnv(data.data(), N * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&a, N * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&b, N * sizeof(int)));
    void (*kernels[])(const int *, int *, int) = {interleaved, sequential, warpFinished<T>};
    for (int k = 0; k < 3; k++) {
        CUDA_CHECK(cudaMemcpy(a, data.data(), N * sizeof(int), cudaMemcpyHostToDevice));
        for (int n = N; n > 1; n = (n + T - 1) / T) {
            kernels[k]<<<(n + T - 1) / T, T, T * sizeof(int)>>>(a, b, n);
            CUDA_CHECK(cudaGetLastError());
            std::swap(a, b);
        }
        int sum;
        CUDA_CHECK(cudaMemcpy(&sum, a, sizeof(int), cudaMemcpyDeviceToHost));
        printf("variant %d sum %d %s\n", k, sum, sum == expected ? "ok" : "wrong");
    }
    CUDA_CHECK(cudaFree(a));
    CUDA_CHECK(cudaFree(b));
    return 0;
}
