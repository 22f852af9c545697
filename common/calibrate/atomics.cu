/* Atomics on global memory, which the slices of L2 carry out a sector at a time. */
#include "calibrate.h"

/* Each lane adds to one of `mask + 1` places, at random. */
template <class T> static __global__ void add(T *region, int rounds, unsigned mask, int stride)
{
    for (int round = 0; round < rounds; round++)
        atomicAdd(&region[(scramble(thread_in_grid() * rounds + round) & mask) * stride], (T)2);
}

static __global__ void add_in_turn(unsigned *zeros, int rounds, long long *cycles)
{
    unsigned i = thread_in_grid();
    for (int round = 0; round < rounds; round++)
        i += atomicAdd(&zeros[i + round % 64 * gridDim.x * WARP], threadIdx.y);
    keep(i, cycles);
}

template <class T> static double atomic_ns(const bench_card &card, unsigned count, int stride)
{
    int blocks = full_grid(card) / 4;
    return ns_for_each(
               8, [&](int n) { add<<<blocks, 256>>>((T *)card.memory, n, count - 1, stride); }) /
           blocks / 256;
}

void measure_atomics(const bench_card &card)
{
    CUDA_CHECK(cudaMemset(card.memory, 0, MEMORY_BYTES));
    section("atomic-chase", "A warp on each processor adds, each time when it has the result.");
    put("atomic_latency_ns", ns_for_each(256, [&](int n) {
            add_in_turn<<<card.properties.multiProcessorCount, WARP>>>(card.memory, n, card.cycles);
        }));

    section(
        "atomic-sums",
        "All threads add: to 2^15 sectors, to one int, to one float, and to the sectors of 2 KiB.");
    double one_ns = atomic_ns<unsigned>(card, 1, 1);
    put("atomic_spread_ns", atomic_ns<unsigned>(card, 1 << 15, SECTOR_WORDS));
    put("atomic_slice_ns", one_ns);
    put("atomic_float_ns", atomic_ns<float>(card, 1, 1));
    put("atomic_slice_bytes",
        exp2(round(log2(2048 * atomic_ns<unsigned>(card, 64, SECTOR_WORDS) / one_ns))));
}
