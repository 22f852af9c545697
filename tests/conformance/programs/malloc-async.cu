// Shrinks an array level by level in stream-ordered allocations, handing the last one to a second
// stream.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

static void check(cudaError_t status)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}
static uint32_t rnd()
{
    static uint32_t s = 36827;
    s = s * 22695477u + 1u;
    return s ^ (s >> 15);
}
template <class T> uint32_t fnv(const std::vector<T> &v)
{
    const unsigned char *p = reinterpret_cast<const unsigned char *>(v.data());
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < v.size() * sizeof(T); ++i)
        h = (h ^ p[i]) * 16777619u;
    return h;
}

__global__ void halve(const int *src, int n, int *dst)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (2 * i >= n)
        return;
    dst[i] = src[2 * i] - (2 * i + 1 < n ? src[2 * i + 1] / 2 : 0);
}

int main()
{
    int n = 20001;
    std::vector<int> input(n);
    for (int &v : input)
        v = rnd() % 5000;
    cudaStream_t producer, consumer;
    cudaEvent_t ready;
    check(cudaStreamCreate(&producer));
    check(cudaStreamCreate(&consumer));
    check(cudaEventCreateWithFlags(&ready, cudaEventDisableTiming));

    int *level = nullptr;
    check(cudaMallocAsync(&level, n * sizeof(int), producer));
    check(cudaMemcpyAsync(level, input.data(), n * sizeof(int), cudaMemcpyHostToDevice, producer));
    int levels = 0;
    for (; n > 100; n = (n + 1) / 2, ++levels) {
        const int half = (n + 1) / 2;
        int *smaller = nullptr;
        check(cudaMallocAsync(&smaller, half * sizeof(int), producer));
        halve<<<(half + 127) / 128, 128, 0, producer>>>(level, n, smaller);
        check(cudaGetLastError());
        check(cudaFreeAsync(level, producer)); // takes effect only after the kernel above
        level = smaller;
    }
    check(cudaEventRecord(ready, producer));
    check(cudaStreamWaitEvent(consumer, ready));

    std::vector<int> result(n);
    check(cudaMemcpyAsync(result.data(), level, n * sizeof(int), cudaMemcpyDeviceToHost, consumer));
    check(cudaFreeAsync(level, consumer));
    check(cudaStreamSynchronize(consumer));
    check(cudaStreamSynchronize(producer));
    printf("levels %d size %d hash %08x\n", levels, n, fnv(result));
    printf("samples %d %d %d\n", result[0], result[n / 2], result[n - 1]);
    check(cudaEventDestroy(ready));
    check(cudaStreamDestroy(producer));
    check(cudaStreamDestroy(consumer));
    return 0;
}
