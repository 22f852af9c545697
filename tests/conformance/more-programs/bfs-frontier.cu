// A breadth-first search claims vertices with atomicMin and appends them to a queue with one atomic
// for each warp.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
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

constexpr int N = 2000;
__host__ __device__ int neighbour(int v, int e)
{
    return (v * (e + 2) + e * 17 + 1) % N;
}

__device__ int reserve(int *counter)
{
    unsigned active = __activemask();
    int lane = threadIdx.x % 32, leader = __ffs(active) - 1, base;
    if (lane == leader)
        base = atomicAdd(counter, __popc(active));
    return __shfl_sync(active, base, leader) + __popc(active & ((1u << lane) - 1));
}

__global__ void expand(const int *from, int n, int *to, int *count, int *level, int depth)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    for (int e = 0; e < 2 + from[i] % 3; e++) {
        int w = neighbour(from[i], e);
        if (atomicMin(&level[w], depth) > depth)
            to[reserve(count)] = w;
    }
}

int main()
{
    std::vector<int> want(N, N), queue = {0};
    want[0] = 0;
    int *level = upload(want), *q[2], *count, n = 1;
    for (int **p : {&q[0], &q[1], &count})
        CHECK(cudaMalloc(p, N * sizeof(int)));
    CHECK(cudaMemset(q[0], 0, sizeof(int)));
    for (int depth = 1; n; depth++, std::swap(q[0], q[1])) {
        CHECK(cudaMemsetAsync(count, 0, sizeof(int)));
        expand<<<(n + 63) / 64, 64>>>(q[0], n, q[1], count, level, depth);
        CHECK(cudaMemcpy(&n, count, sizeof n, cudaMemcpyDeviceToHost));
    }
    for (size_t i = 0; i < queue.size(); i++)
        for (int v = queue[i], e = 0; e < 2 + v % 3; e++)
            if (int w = neighbour(v, e); want[w] == N) {
                want[w] = want[v] + 1;
                queue.push_back(w);
            }
    EXPECT(take(level, N) == want);
    for (int *p : {q[0], q[1], count})
        CHECK(cudaFree(p));
    printf("reached %zu, levels %08x\n", queue.size(), hash(want));
    puts("ok");
    return 0;
}
