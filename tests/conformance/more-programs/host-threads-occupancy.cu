// Four host threads each size a launch with the occupancy calculator and run it in their own
// per-thread stream.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

static void expect(bool good, int line)
{
    if (!good) {
        printf("wrong at line %d\n", line);
        exit(1);
    }
}
#define EXPECT(condition) expect(condition, __LINE__)
#define CHECK(call) expect((call) == cudaSuccess, __LINE__)
template <class T> unsigned hash(const std::vector<T> &v)
{
    unsigned h = 2166136261u;
    for (T x : v)
        h = (h ^ (unsigned)x) * 16777619u;
    return h;
}

constexpr int N = 3000;

__global__ void __launch_bounds__(256) fill(int *out, int factor)
{
    extern __shared__ int s[];
    s[15000 + threadIdx.x] = factor;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x)
        out[i] = i * s[15000 + threadIdx.x];
}

static void work(int id, int *result)
{
    int grid, block, resident, *d, *pinned;
    CHECK(cudaSetDevice(0));
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, fill, 62000));
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, fill, block, 62000));
    EXPECT(block > 0 && block <= 256 && resident >= 1);
    CHECK(cudaMallocAsync(&d, N * sizeof(int), cudaStreamPerThread));
    CHECK(cudaMallocHost(&pinned, N * sizeof(int)));
    fill<<<grid, block, 62000, cudaStreamPerThread>>>(d, id + 2);
    CHECK(cudaMemcpyAsync(pinned, d, N * sizeof(int), cudaMemcpyDeviceToHost, cudaStreamPerThread));
    CHECK(cudaFreeAsync(d, cudaStreamPerThread));
    CHECK(cudaStreamSynchronize(cudaStreamPerThread));
    std::copy(pinned, pinned + N, result);
    CHECK(cudaFreeHost(pinned));
}

int main()
{
    std::vector<int> got(4 * N);
    std::vector<std::thread> threads;
    CHECK(cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, 62000));
    for (int id = 0; id < 4; id++)
        threads.emplace_back(work, id, &got[id * N]);
    for (std::thread &t : threads)
        t.join();
    for (int i = 0; i < 4 * N; i++)
        EXPECT(got[i] == i % N * (i / N + 2));
    printf("results %08x\n", hash(got));
    puts("ok");
    return 0;
}
