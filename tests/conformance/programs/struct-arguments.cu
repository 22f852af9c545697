// Passes padded, nested and over-aligned structs to kernels by value, and modifies a private copy
// of one.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

#define REQUIRE_CUDA(ans) requireSuccess((ans), __LINE__)
inline void requireSuccess(cudaError_t code, int line)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "%s at line %d\n", cudaGetErrorName(code), line);
        exit(1);
    }
}
uint64_t lcgState = 61759;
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

struct Span {
    int *data;
    int size;
};
struct Style {
    char tag;
    double gain;
    short offsets[3];
    bool negate;
};
struct Job {
    Span in, out;
    Style style;
    unsigned char table[37];
};
struct __align__(16) Window
{
    float lo, hi;
    int fallback;
};

__device__ __noinline__ int styled(Style s, int value, int which)
{
    int r = (int)(value * s.gain) + s.offsets[which] + s.tag;
    return s.negate ? -r : r;
}

__global__ void run(char extra, Job job, short step, Window window)
{
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i >= job.in.size)
        return;
    job.style.offsets[i % 3] += step; // changes this thread's copy only
    job.style.negate = job.style.negate != bool(i & 1);
    int v = styled(job.style, job.in.data[i], (i / 2) % 3) + job.table[i % 37] + extra;
    job.out.data[i] = (v >= window.lo && v <= window.hi) ? v : window.fallback;
}

__global__ void addTable(const __grid_constant__ Job job)
{
    for (int i = threadIdx.x; i < job.out.size; i += blockDim.x)
        job.out.data[i] += job.table[job.in.data[i] % 37];
}

int main()
{
    const int n = 1500;
    std::vector<int> host(n);
    for (auto &v : host)
        v = rnd() % 1000;
    Job job = {};
    job.in.size = job.out.size = n;
    job.style = {'A', 2.5, {-300, 7, 1200}, true};
    for (auto &t : job.table)
        t = rnd() & 0xff;
    REQUIRE_CUDA(cudaMalloc(&job.in.data, n * sizeof(int)));
    REQUIRE_CUDA(cudaMalloc(&job.out.data, n * sizeof(int)));
    REQUIRE_CUDA(cudaMemcpy(job.in.data, host.data(), n * sizeof(int), cudaMemcpyHostToDevice));

    run<<<(n + 95) / 96, 96>>>(5, job, -11, Window{-2500.5f, 3000.5f, 99999});
    REQUIRE_CUDA(cudaGetLastError());
    job.table[0] = 1; // the launch above has already captured its arguments
    REQUIRE_CUDA(cudaMemcpy(host.data(), job.out.data, n * sizeof(int), cudaMemcpyDeviceToHost));
    printf("first %08x: %d %d %d\n", fnv(host.data(), n * sizeof(int)), host[0], host[1],
           host[n - 1]);

    void *args[] = {&job};
    REQUIRE_CUDA(cudaLaunchKernel((const void *)addTable, dim3(1), dim3(200), args, 0, nullptr));
    REQUIRE_CUDA(cudaMemcpy(host.data(), job.out.data, n * sizeof(int), cudaMemcpyDeviceToHost));
    printf("second %08x: %d %d %d\n", fnv(host.data(), n * sizeof(int)), host[0], host[1],
           host[n - 1]);
    REQUIRE_CUDA(cudaFree(job.in.data));
    REQUIRE_CUDA(cudaFree(job.out.data));
    return 0;
}
