// One thread of each block takes a global spin lock and updates a ledger with ordinary loads and
// stores.
#include <algorithm>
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
    static uint32_t s = 70781;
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

constexpr int kBlocks = 40, kThreads = 64;

struct Ledger {
    int entries;
    int best;
    int bestBlock;
    int total;
    int log[kBlocks];
};

struct SpinLock {
    int *word;
    __device__ void acquire()
    {
        while (atomicCAS(word, 0, 1) != 0) {
        }
        __threadfence();
    }
    __device__ void release()
    {
        __threadfence();
        atomicExch(word, 0);
    }
};

__global__ void record(const int *values, SpinLock lock, Ledger *ledger)
{
    __shared__ int sum;
    if (threadIdx.x == 0)
        sum = 0;
    __syncthreads();
    atomicAdd(&sum, values[blockIdx.x * kThreads + threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0) {
        const int block = blockIdx.x;
        lock.acquire();
        ledger->log[ledger->entries++] = sum;
        ledger->total += sum;
        if (sum > ledger->best || (sum == ledger->best && block < ledger->bestBlock)) {
            ledger->best = sum;
            ledger->bestBlock = block;
        }
        lock.release();
    }
}

int main()
{
    std::vector<int> values(kBlocks * kThreads);
    for (int &v : values)
        v = 1 + rnd() % 500;
    int *d_values, word = -1;
    Ledger ledger, *d_ledger;
    SpinLock lock;
    check(cudaMalloc(&d_values, values.size() * sizeof(int)));
    check(cudaMalloc(&d_ledger, sizeof(Ledger)));
    check(cudaMalloc(&lock.word, sizeof(int)));
    check(cudaMemcpy(d_values, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice));
    check(cudaMemset(d_ledger, 0, sizeof(Ledger)));
    check(cudaMemset(lock.word, 0, sizeof(int)));
    record<<<kBlocks, kThreads>>>(d_values, lock, d_ledger);
    check(cudaGetLastError());
    check(cudaMemcpy(&ledger, d_ledger, sizeof(Ledger), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(&word, lock.word, sizeof(int), cudaMemcpyDeviceToHost));
    std::vector<int> log(ledger.log, ledger.log + kBlocks);
    std::sort(log.begin(), log.end());
    printf("entries %d log %08x total %d\n", ledger.entries, fnv(log), ledger.total);
    printf("best %d in block %d, lock word %d\n", ledger.best, ledger.bestBlock, word);
    check(cudaFree(d_values));
    check(cudaFree(d_ledger));
    check(cudaFree(lock.word));
    return 0;
}
