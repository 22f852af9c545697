// Prints the error names of deliberately invalid but harmless runtime calls, then shows the context
// still works.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define REQUIRE_CUDA(ans) requireSuccess((ans), __LINE__)
inline void requireSuccess(cudaError_t code, int line)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "%s at line %d\n", cudaGetErrorName(code), line);
        exit(1);
    }
}
uint64_t lcgState = 75445;
uint32_t rnd()
{
    return (lcgState = lcgState * 6364136223846793005ull + 1442695040888963407ull) >> 32;
}
uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 0x811c9dc5u;
    for (auto p = static_cast<const uint8_t *>(data); bytes--; ++p)
        h = (h ^ *p) * 0x01000193u;
    return h;
}

__global__ void addIndex(int *data)
{
    data[threadIdx.x] += threadIdx.x;
}

// Shows what a call returned and what it left as the last error, clearing the latter.
void show(const char *what, cudaError_t returned)
{
    cudaError_t last = cudaGetLastError();
    printf("%s: %s, last %s\n", what, cudaGetErrorName(returned), cudaGetErrorName(last));
}

int main()
{
    int host[64], *dev;
    for (int &v : host)
        v = rnd() % 1000;
    REQUIRE_CUDA(cudaMalloc(&dev, sizeof host));
    REQUIRE_CUDA(cudaMemcpy(dev, host, sizeof host, cudaMemcpyHostToDevice));

    void *huge = nullptr;
    show("petabyte allocation", cudaMalloc(&huge, size_t(1) << 50));
    show("device 9999", cudaSetDevice(9999));
    show("unknown copy direction", cudaMemcpy(dev, host, sizeof host, (cudaMemcpyKind)7));
    show("row wider than pitch", cudaMemcpy2D(dev, 16, host, 16, 32, 2, cudaMemcpyHostToDevice));
    show("free of null", cudaFree(nullptr));

    addIndex<<<1, 2048>>>(dev);
    show("2048 threads", cudaPeekAtLastError());
    addIndex<<<0, 64>>>(dev);
    show("empty grid", cudaPeekAtLastError());
    addIndex<<<1, 64, 1 << 20>>>(dev);
    show("megabyte of shared memory", cudaPeekAtLastError());
    addIndex<<<dim3(1, 70000), 64>>>(dev);
    show("grid too tall, then a good call", cudaDeviceSynchronize());

    cudaEvent_t first, second;
    float ms = 0;
    REQUIRE_CUDA(cudaEventCreate(&first));
    REQUIRE_CUDA(cudaEventCreate(&second));
    show("events never recorded", cudaEventElapsedTime(&ms, first, second));
    REQUIRE_CUDA(cudaEventDestroy(first));
    REQUIRE_CUDA(cudaEventDestroy(second));

    addIndex<<<1, 64>>>(dev);
    show("valid launch", cudaPeekAtLastError());
    REQUIRE_CUDA(cudaMemcpy(host, dev, sizeof host, cudaMemcpyDeviceToHost));
    printf("data %08x last %d\n", fnv(host, sizeof host), host[63]);
    REQUIRE_CUDA(cudaFree(dev));
    return 0;
}
