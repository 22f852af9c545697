/* A herd's next season: count what each animal leaves, scan, allocate, and emit. */
#include "cuda_check.h"
#include "next-season.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 128 };

static __device__ bool survives(Animal animal)
{
    return animal.food >= 5;
}

static __device__ int young_of(Animal animal)
{
    return animal.food / 10;
}

/* Whom survivor i follows in the new herd, where each survivor s has gone to moved_to[s]. */
static __device__ int new_leader(const Animal *animals, const int *moved_to, int i)
{
    int leader = animals[i].leader;
    if (leader == NO_LEADER)
        return NO_LEADER;
    return survives(animals[leader]) ? moved_to[leader] : NO_LEADER;
}

static __global__ void count_families(int *counts, Herd herd)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= herd.count)
        return;
    Animal old = herd.animals[i];
    counts[i] = survives(old) ? 1 + young_of(old) : 0;
}

/* A thread for each old animal. The scan gives it its own place, and its leader's too. */
static __global__ void emit_families(Herd next, Herd herd, const int *moved_to)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= herd.count)
        return;
    Animal old = herd.animals[i];
    if (!survives(old))
        return; // Its scan is the place of the next survivor.

    int mother = moved_to[i], young_count = young_of(old), share = old.food / (1 + young_count);
    next.animals[mother] = {share, old.age + 1, new_leader(herd.animals, moved_to, i)};
    for (int k = 1; k <= young_count; k++) {
        int follows = mother;
        next.animals[mother + k] = {share, 0, follows};
    }
}

Herd next_season(Herd herd)
{
    Herd next = {NULL, 0};
    if (herd.count == 0)
        return next;

    int block_count = (herd.count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    int *d_moved_to;
    CUDA_CHECK(cudaMalloc(&d_moved_to, herd.count * sizeof *d_moved_to));
    count_families<<<block_count, BLOCK_SIZE>>>(d_moved_to, herd);
    CUDA_CHECK(cudaGetLastError());
    next.count = device_exclusive_scan(d_moved_to, d_moved_to, herd.count);

    CUDA_CHECK(cudaMalloc(&next.animals, next.count * sizeof *next.animals));
    emit_families<<<block_count, BLOCK_SIZE>>>(next, herd, d_moved_to);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(d_moved_to));
    return next;
}
