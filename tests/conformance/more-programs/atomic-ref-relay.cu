// Blocks draw tickets and pass a row down a chain with release and acquire flags; a cuda::barrier
// orders each block.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cuda/atomic>
#include <cuda/barrier>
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
template <class T> T *upload(const std::vector<T> &v)
{
    T *d;
    CHECK(cudaMalloc(&d, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(d, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return d;
}
template <class T> std::vector<T> take(T *d, size_t n)
{
    std::vector<T> v(n);
    CHECK(cudaMemcpy(v.data(), d, n * sizeof(T), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d));
    return v;
}
template <class T> unsigned hash(const std::vector<T> &v)
{
    unsigned h = 2166136261u;
    for (T x : v)
        h = (h ^ (unsigned)x) * 16777619u;
    return h;
}

using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;

__global__ void relay(int *rows, int *ready, int *tickets)
{
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> gate;
    __shared__ int turn;
    int t = threadIdx.x;
    if (t == 0) {
        init(&gate, blockDim.x);
        turn = Flag(*tickets).fetch_add(1, cuda::memory_order_relaxed);
        while (turn > 0 && !Flag(ready[turn - 1]).load(cuda::memory_order_acquire))
            __nanosleep(20);
    }
    __syncthreads();
    rows[turn * 64 + t] = turn ? rows[(turn - 1) * 64 + (t + 1) % 64] + t : t;
    gate.arrive_and_wait();
    if (t == 63)
        Flag(ready[turn]).store(1, cuda::memory_order_release);
}

int main()
{
    std::vector<int> want(30 * 64);
    int *rows = upload(want), *ready = upload(std::vector<int>(31));
    relay<<<30, 64>>>(rows, ready, ready + 30);
    for (int i = 0; i < 30 * 64; i++)
        want[i] = i % 64 + (i < 64 ? 0 : want[i / 64 * 64 - 64 + (i + 1) % 64]);
    EXPECT(take(rows, want.size()) == want && take(ready, 31)[30] == 30);
    printf("rows %08x\n", hash(want));
    puts("ok");
    return 0;
}
