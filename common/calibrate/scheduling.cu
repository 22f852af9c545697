/* Starting kernels and blocks, and the waits of a block: branches, barriers and fences. */
#include "calibrate.h"

static __global__ void nothing()
{
}

template <int STEPS> static __global__ void go_round(long long *cycles, int rounds)
{
    stopwatch timing(cycles);
    float x = threadIdx.x;
    int i = 0;
#pragma unroll 1
    for (; i < rounds; i += 1 + threadIdx.y)
        for (int step = 0; step < STEPS; step++)
            x = x * x + 0.125f;
    keep(i + x, cycles);
}

template <int STEPS> static double round_cycles(const bench_card &card)
{
    return cycles_for_each(card, 1024,
                           [&](int n) { go_round<STEPS><<<1, WARP>>>(card.cycles, n); });
}

static double turn_cycles(const bench_card &card, int threads)
{
    const cudaDeviceProp &p = card.properties;
    int shared_bytes = (int)p.sharedMemPerBlockOptin;
    CUDA_CHECK(
        cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    return card.clock_ghz * ns_for_each(256, [&](int n) {
               nothing<<<n * p.multiProcessorCount, threads, shared_bytes>>>();
           });
}

static __global__ void meet(long long *cycles, int rounds)
{
    stopwatch timing(cycles);
#pragma unroll 16
    for (int i = 0; i < rounds; i++)
        __syncthreads();
}

static __global__ void fence(long long *cycles, int rounds, unsigned *out)
{
    stopwatch timing(cycles);
    for (int i = 0; i < rounds; i++) {
        out[i * LINE_WORDS] = 0;
        __threadfence();
    }
}

void measure_scheduling(const bench_card &card)
{
    section("empty-blocks", "Very many blocks that do nothing.");
    put("block_dispatch_ns", ns_for_each(1 << 18, [](int n) { nothing<<<n, WARP>>>(); }));

    section("blocks-in-turn",
            "Such blocks, of 1 warp and of 32, that each need a whole processor.");
    double turn = turn_cycles(card, WARP);
    put("block_turn_cycles", turn);
    put("warp_turn_cycles", std::max(0.01, (turn_cycles(card, 1024) - turn) / (1024 / WARP - 1)));

    section("loops", "One warp goes round a loop that only counts, and loops that have work too.");
    put("loop_cycles", round_cycles<0>(card));
    put("jump_cycles", 2 * round_cycles<16>(card) - round_cycles<32>(card));

    section("barriers", "A block of one warp, and one of 32 warps, meets again and again.");
    double alone = cycles_for_each(card, 1024, [&](int n) { meet<<<1, WARP>>>(card.cycles, n); });
    double many = cycles_for_each(card, 1024, [&](int n) { meet<<<1, 1024>>>(card.cycles, n); });
    put("barrier_cycles", alone);
    put("barrier_warp_cycles", (many - alone) / (1024 / WARP - 1));

    section("fences", "One thread stores, and calls __threadfence.");
    put("fence_cycles",
        cycles_for_each(card, 128, [&](int n) { fence<<<1, 1>>>(card.cycles, n, card.memory); }));
}
