// Every thread, also within one warp, takes two locks in order and moves money between two
// accounts.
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

__device__ void lock(int *word)
{
    while (atomicCAS(word, 0, 1)) {
    }
    __threadfence();
}
__device__ void unlock(int *word)
{
    __threadfence();
    atomicExch(word, 0);
}

__global__ void transfer(int *locks, int *balance)
{
    __shared__ int guard, done;
    if (threadIdx.x == 0)
        guard = done = 0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x, from = i % 13, to = (from + 1 + i % 7) % 13;
    lock(&locks[min(from, to)]);
    lock(&locks[max(from, to)]);
    balance[from] -= i;
    balance[to] += i;
    unlock(&locks[from]);
    unlock(&locks[to]);
    while (atomicExch(&guard, 1)) {
    }
    __threadfence_block();
    done++;
    __threadfence_block();
    atomicExch(&guard, 0);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(&balance[13], done);
}

int main()
{
    std::vector<int> want(14);
    int *locks = upload(want), *balance = upload(want);
    transfer<<<6, 96>>>(locks, balance);
    for (int i = 0; i < 576; i++) {
        want[i % 13] -= i;
        want[(i % 13 + 1 + i % 7) % 13] += i;
        want[13]++;
    }
    EXPECT(take(balance, 14) == want && take(locks, 14) == std::vector<int>(14));
    printf("balances %08x\n", hash(want));
    puts("ok");
    return 0;
}
