/* L2 and DRAM: how long an access takes, how many go through at once, and how much stays cached. */
#include <math.h>

#include "calibrate.h"

enum { LINE_BYTES = 128, SECTOR_BYTES = 32 };

/* Every line is met once before any is met again. */
static __global__ void chase_lines(const unsigned *zeros, unsigned line_count, int rounds,
                                   long long *cycles)
{
    unsigned line = blockIdx.x * (line_count / gridDim.x), step = 0;
#pragma unroll 4
    for (int round = 0; round < rounds; round++) {
        line = (line + 1 + step) & (line_count - 1);
        step = __ldcg(&zeros[(size_t)line * LINE_WORDS + threadIdx.x]);
    }
    keep(step, cycles);
}

enum use { READ, WRITE, COPY };

/* Goes through `count` elements, round and round a region of `mask + 1` of them. */
template <use USE>
static __global__ void stream(uint4 *region, unsigned mask, unsigned count, long long *cycles)
{
    unsigned sum = 0, threads = gridDim.x * blockDim.x;
    for (unsigned i = thread_in_grid(); i + 3 * threads < count; i += 4 * threads) {
        uint4 v[4];
        for (int k = 0; k < 4; k++)
            v[k] = USE == WRITE ? uint4{i, i * 77, ~i, i * i}
                                : __ldcg(&region[(i + k * threads) & mask]);
        for (int k = 0; k < 4; k++) {
            sum += v[k].x ^ v[k].y ^ v[k].z ^ v[k].w;
            if (USE != READ)
                region[((i + k * threads) & mask) + (USE == COPY ? mask + 1 : 0)] = v[k];
        }
    }
    keep(sum, cycles);
}

/* Each lane takes one word of a sector of its own, at random. */
template <use USE>
static __global__ void scatter(unsigned *region, unsigned sector_mask, int rounds,
                               long long *cycles)
{
    unsigned sum = 0;
#pragma unroll 8
    for (int round = 0; round < rounds; round++) {
        unsigned chance = scramble(thread_in_grid() + round * gridDim.x * blockDim.x);
        unsigned *word = &region[(size_t)(chance & sector_mask) * SECTOR_WORDS];
        if (USE == READ)
            sum += __ldcg(word);
        else
            *word = chance;
    }
    keep(sum, cycles);
}

/* Each warp has one request of 512 bytes in flight. */
static __global__ void copy_in_turn(uint4 *zeros, int rounds)
{
    unsigned i = thread_in_grid();
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
        uint4 v = __ldcg(&zeros[i]);
        zeros[i + MEMORY_BYTES / 2 / sizeof v] = v;
        i += gridDim.x * blockDim.x + v.x;
    }
}

/* As many blocks as make the latency and the transfer take equally long. */
static double overlap(const bench_card &card, double gb_s)
{
    auto round_ns = [&](int blocks, int threads) {
        int rounds =
            (int)std::min<size_t>(4096, MEMORY_BYTES / 4 / sizeof(uint4) / blocks / threads);
        return ns_for_each(
            rounds, [&](int n) { copy_in_turn<<<blocks, threads>>>((uint4 *)card.memory, n); });
    };
    double latency = round_ns(card.properties.multiProcessorCount, WARP);
    double block_ns = 2 * 256 * sizeof(uint4) / gb_s;
    int blocks = std::min(full_grid(card), (int)ceil(latency / block_ns));
    double both = round_ns(blocks, 256), p = 1; // 1 if the times add up, and large if they overlap.
    while (p < 16 && pow(latency / both, p) + pow(blocks * block_ns / both, p) > 1)
        p += 0.01;
    return p;
}

template <use USE>
static double stream_gb_s(const bench_card &card, size_t region_bytes, int blocks)
{
    unsigned each = 4 * blocks * 256, mask = (unsigned)(region_bytes / sizeof(uint4) - 1);
    double ns = ns_for_each(64, [&](int n) {
        stream<USE><<<blocks, 256>>>((uint4 *)card.memory, mask, n * each, card.cycles);
    });
    return (USE == COPY ? 2 : 1) * each * sizeof(uint4) / ns;
}

template <use USE> static double scatter_ns(const bench_card &card, size_t region_bytes, int blocks)
{
    unsigned mask = (unsigned)(region_bytes / SECTOR_BYTES - 1);
    double ns = ns_for_each(
        64, [&](int n) { scatter<USE><<<blocks, 256>>>(card.memory, mask, n, card.cycles); });
    return ns / blocks / 256;
}

static double chase_ns(const bench_card &card, size_t region_bytes)
{
    int blocks = card.properties.multiProcessorCount;
    unsigned line_count = (unsigned)(region_bytes / LINE_BYTES);
    double ns = ns_for_each(8192, [&](int n) {
        chase_lines<<<blocks, WARP>>>(card.memory, line_count, n, card.cycles);
    });
    return ns - 4 * card.step_cycles / card.clock_ghz; // An address takes four instructions here.
}

void measure_global_memory(const bench_card &card)
{
    size_t cached_bytes = (size_t)exp2(floor(log2(card.properties.l2CacheSize / 4.0)));
    int all = full_grid(card);
    CUDA_CHECK(cudaMemset(card.memory, 0, MEMORY_BYTES));

    section("far-chase", "A warp on each processor reads line after line, each when it has the "
                         "one before: in a region that L2 holds, and in 1 GiB.");
    put("l2_latency_ns", chase_ns(card, cached_bytes));
    put("dram_latency_ns", chase_ns(card, MEMORY_BYTES));

    section("streams", "The whole card goes through such regions in order, 16 bytes to a lane.");
    put("l2_write_gb_s", stream_gb_s<WRITE>(card, cached_bytes, all));
    put("l2_read_gb_s", stream_gb_s<READ>(card, cached_bytes, all));
    put("dram_write_gb_s", stream_gb_s<WRITE>(card, MEMORY_BYTES, all));
    put("dram_read_gb_s", stream_gb_s<READ>(card, MEMORY_BYTES, all));
    double copy_gb_s = stream_gb_s<COPY>(card, MEMORY_BYTES / 2, all);
    put("dram_copy_gb_s", copy_gb_s);

    section("scatters", "The whole card takes single words at random from such regions.");
    put("l2_scattered_read_ns", scatter_ns<READ>(card, cached_bytes, all));
    put("l2_scattered_write_ns", scatter_ns<WRITE>(card, cached_bytes, all));
    put("dram_scattered_read_ns", scatter_ns<READ>(card, MEMORY_BYTES, all));
    put("dram_scattered_write_ns", scatter_ns<WRITE>(card, MEMORY_BYTES, all));

    section("one-processor",
            "One block does the same in L2: its processor's cycles for a line, or a sector.");
    put("l1_miss_cycles", scatter_ns<READ>(card, cached_bytes, 1) * card.clock_ghz);
    put("l1_write_line_cycles", scatter_ns<WRITE>(card, cached_bytes, 1) * card.clock_ghz);
    put("l1_write_sector_cycles",
        SECTOR_BYTES / stream_gb_s<WRITE>(card, cached_bytes, 1) * card.clock_ghz);

    CUDA_CHECK(cudaMemset(card.memory, 0, MEMORY_BYTES));
    section("knee", "A copy with just enough in flight to fill DRAM: the p of time^p = latency^p + "
                    "transfer^p.");
    put("overlap", overlap(card, copy_gb_s));
}
