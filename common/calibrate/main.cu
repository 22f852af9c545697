/* Measures the first card, and prints its card file. docs/time.md describes the file. */
#include "host_side.h"

static __global__ void wait_cycles(int thousands)
{
    for (long long start = clock64(); clock64() - start < 1000LL * thousands;)
        continue;
}

static void measure_host_side(const bench_card &card)
{
    measurements all;
    add_launches(all, card);
    add_transfers(all, card);
    add_allocations(all);
    all.print();

    // Last, since every launch may be slower once a kernel has launched one.
    measurements nested;
    add_children(nested);
    nested.print();
}

int main()
{
    bench_card card;
    const cudaDeviceProp &p = card.properties;
    CUDA_CHECK(cudaGetDeviceProperties(&card.properties, 0));
    CUDA_CHECK(cudaMalloc(&card.memory, MEMORY_BYTES));
    CUDA_CHECK(cudaMemset(card.memory, 0, MEMORY_BYTES));
    CUDA_CHECK(cudaMallocHost(&card.cycles, sizeof *card.cycles));
    printf("version = 1\nname = %s\n", p.name);

    section("properties", "What cudaGetDeviceProperties says.");
    put("architecture", 10 * p.major + p.minor);
    put("processors", p.multiProcessorCount);
    put("warps_per_processor", p.maxThreadsPerMultiProcessor / WARP);
    put("blocks_per_processor", p.maxBlocksPerMultiProcessor);
    put("registers_per_processor_k", p.regsPerMultiprocessor >> 10);
    put("shared_per_processor_kib", p.sharedMemPerMultiprocessor >> 10);
    put("shared_reserved_kib", std::max(0.001, p.reservedSharedMemPerBlock / 1024.0));
    put("l2_mib", p.l2CacheSize / 1048576.0);

    section("clock", "Every processor waits for a number of its cycles, between two events.");
    card.clock_ghz =
        1000 / ns_for_each(10000, [&](int n) { wait_cycles<<<full_grid(card), 256>>>(n); });
    put("clock_ghz", card.clock_ghz);

    measure_scheduling(card);
    card.step_cycles = measure_arithmetic(card);
    measure_processor_memory(card);
    measure_global_memory(card);
    measure_atomics(card);
    measure_host_side(card);
    CUDA_CHECK(cudaFree(card.memory));
    CUDA_CHECK(cudaFreeHost(card.cycles));
}
