/* The memories inside a processor: shared, L1, constant, and the texture unit in front of L1. */
#include "calibrate.h"

enum { TABLE_WORDS = 2048, ROUNDS = 256, WAYS = 8, WARPS = 32 };

static __constant__ unsigned constant_table[TABLE_WORDS];

/* Each reads element `i` of a table, which holds `i`. */
struct from_shared {
    __device__ unsigned operator()(unsigned *shared, unsigned i) const
    {
        return ((volatile unsigned *)shared)[i];
    }
};

struct from_l1 {
    const unsigned *table;
    __device__ unsigned operator()(unsigned *, unsigned i) const
    {
        return table[i];
    }
};

struct from_constant {
    __device__ unsigned operator()(unsigned *, unsigned i) const
    {
        return constant_table[i];
    }
};

struct from_texture {
    cudaTextureObject_t texture;
    __device__ unsigned operator()(unsigned *, unsigned i) const
    {
        return tex1Dfetch<unsigned>(texture, (int)i);
    }
};

struct add_float_to_shared {
    __device__ unsigned operator()(unsigned *shared, unsigned i) const
    {
        // Each addition changes the cell, or a swap that came too late would still succeed.
        return i + (__float_as_uint(atomicAdd((float *)&shared[i], 1.0f)) >> 31);
    }
};

/* Each address waits for the access before in its chain. */
template <int CHAINS, class Access>
static __global__ void __launch_bounds__(1024)
    chase(long long *cycles, int rounds, Access access, int stride, int warp_stride)
{
    __shared__ unsigned shared[TABLE_WORDS];
    for (int i = threadIdx.x; i < TABLE_WORDS; i += blockDim.x)
        shared[i] = i;
    unsigned at[CHAINS];
    for (int way = 0; way < CHAINS; way++)
        at[way] =
            threadIdx.x % WARP * stride + threadIdx.x / WARP * warp_stride + way * threadIdx.y;
    {
        stopwatch timing(cycles);
#pragma unroll 4
        for (int round = 0; round < rounds; round++)
            for (int way = 0; way < CHAINS; way++)
                at[way] = access(shared, at[way]);
    }
    for (int way = 0; way < CHAINS; way++)
        keep(at[way], cycles);
}

template <class Access> static double latency(const bench_card &card, Access access, int stride)
{
    return cycles_for_each(
               card, ROUNDS,
               [&](int n) { chase<1><<<1, WARP>>>(card.cycles, n, access, stride, 0); }) -
           card.step_cycles;
}

template <int CHAINS = WAYS, class Access>
static double request_cycles(const bench_card &card, Access access, int stride, int warp_stride = 0)
{
    double round = cycles_for_each(card, ROUNDS, [&](int n) {
        chase<CHAINS><<<1, WARPS * WARP>>>(card.cycles, n, access, stride, warp_stride);
    });
    return round / CHAINS / WARPS;
}

static __global__ void go_through_lines(long long *cycles, int rounds, const unsigned *zeros,
                                        unsigned line_count)
{
    stopwatch timing(cycles);
    unsigned line = 0;
    for (int round = 0; round < rounds; round++) {
        line += 1 + zeros[line * LINE_WORDS + threadIdx.x];
        line = line < line_count ? line : 0;
    }
    keep(line, cycles);
}

static cudaTextureObject_t texture_of(unsigned *table)
{
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {table, cudaCreateChannelDesc<unsigned>(), TABLE_WORDS * sizeof *table};
    cudaTextureDesc how = {};
    cudaTextureObject_t texture;
    CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &how, NULL));
    return texture;
}

void measure_processor_memory(const bench_card &card)
{
    section("l1-size", "One warp goes round a region: the size at which half of its loads miss.");
    put("l1_kib", half_way(8, 1024, [&](double kib) {
            return cycles_for_each(card, 8192, [&](int n) {
                go_through_lines<<<1, WARP>>>(card.cycles, n, card.memory, (unsigned)(8 * kib));
            });
        }));

    unsigned table[TABLE_WORDS];
    for (unsigned i = 0; i < TABLE_WORDS; i++)
        table[i] = i;
    CUDA_CHECK(cudaMemcpy(card.memory, table, sizeof table, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpyToSymbol(constant_table, table, sizeof table));
    from_l1 l1 = {card.memory};
    from_texture texture = {texture_of(card.memory)};

    section("near-chase", "One warp makes accesses in 8 KiB, each when it has the one before.");
    double one_line = latency(card, l1, 1);
    put("shared_latency", latency(card, from_shared(), 1));
    put("l1_latency", one_line);
    put("l1_line_latency", (latency(card, l1, LINE_WORDS + 1) - one_line) / (WARP - 1));
    put("constant_latency", latency(card, from_constant(), 0));
    put("texture_latency", latency(card, texture, 1));
    put("shared_float_atomic_latency", latency(card, add_float_to_shared(), 1));

    section("near-requests",
            "32 warps do so, 8 at a time: the cycles for a request, or for each of its 32 parts.");
    put("shared_pass_cycles", request_cycles(card, from_shared(), LINE_WORDS) / WARP);
    put("l1_request_cycles", request_cycles(card, l1, 1));
    put("l1_line_cycles", request_cycles(card, l1, LINE_WORDS + 1) / WARP);
    put("constant_cycles", request_cycles(card, from_constant(), 1) / WARP);
    put("texture_cycles", request_cycles(card, texture, 1));
    put("shared_float_atomic_cycles", request_cycles(card, add_float_to_shared(), 1, WARP));

    section("shared-float-sum",
            "32 warps add to one float in shared memory: the cycles for a thread.");
    put("shared_float_atomic_turn_cycles",
        request_cycles<1>(card, add_float_to_shared(), 0) / WARP);
    CUDA_CHECK(cudaDestroyTextureObject(texture.texture));
}
