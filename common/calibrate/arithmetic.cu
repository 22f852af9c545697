/* One instruction at a time: how long its result takes, how long it holds its pipe, and how many
 * machine instructions it becomes. */
#include <mma.h>

#include <string>
#include <vector>

#include "calibrate.h"
#include "cards/constants.h"

using u64 = unsigned long long;

/* `x` is the result of the step before, and `y` stays as it is. Both start at values for which no
 * slow path is taken. */
#define INSTRUCTION(name, type, letter, first_x, first_y, ptx)         \
    struct name##_step {                                               \
        using value = type;                                            \
        static constexpr type x = first_x, y = first_y;                \
        __device__ static void run(type &result, type constant)        \
        {                                                              \
            asm volatile(ptx : "+" letter(result) : letter(constant)); \
        }                                                              \
    }

INSTRUCTION(float, float, "f", 1, 0.25f, "fma.rn.f32 %0, %0, %1, %1;");
INSTRUCTION(half, unsigned, "r", 0x3c003c00, 0x34003400, "fma.rn.f16x2 %0, %0, %1, %1;");
INSTRUCTION(double, double, "d", 1, 0.25, "fma.rn.f64 %0, %0, %1, %1;");
INSTRUCTION(logic, unsigned, "r", 77, 3, "shf.l.wrap.b32 %0, %0, %0, %1;");
INSTRUCTION(multiply, unsigned, "r", 77, 3, "mad.lo.u32 %0, %0, %0, %1;");
INSTRUCTION(wide_multiply, unsigned, "r", 77, 3, "mul.hi.u32 %0, %0, %1;");
INSTRUCTION(long_multiply, u64, "l", 77, 3, "mul.lo.u64 %0, %0, %1;");
INSTRUCTION(long_wide_multiply, u64, "l", 77, 3, "mul.hi.u64 %0, %0, %1;");
INSTRUCTION(special, float, "f", 2, 0, "rsqrt.approx.ftz.f32 %0, %0;");
INSTRUCTION(scaled_special, float, "f", 2, 0, "rsqrt.approx.f32 %0, %0;");
INSTRUCTION(sine, float, "f", 2, 0, "cos.approx.f32 %0, %0;");
INSTRUCTION(bit_count, unsigned, "r", 77, 0, "popc.b32 %0, %0;");
INSTRUCTION(to_float, unsigned, "r", 77, 0, "cvt.rn.f32.s32 %0, %0;");
INSTRUCTION(conversion, unsigned, "r", 77, 0, "cvt.rzi.s32.f32 %0, %0;");
INSTRUCTION(long_conversion, u64, "l", 77, 0, "cvt.rn.f64.s64 %0, %0;");
INSTRUCTION(float_divide, float, "f", 2, 5, "div.rn.f32 %0, %1, %0;");
INSTRUCTION(float_reciprocal, float, "f", 3, 0, "rcp.rn.f32 %0, %0;");
INSTRUCTION(float_root, float, "f", 2, 0, "sqrt.rn.f32 %0, %0;");
INSTRUCTION(double_divide, double, "d", 2, 5, "div.rn.f64 %0, %1, %0;");
INSTRUCTION(double_reciprocal, double, "d", 3, 0, "rcp.rn.f64 %0, %0;");
INSTRUCTION(double_root, double, "d", 2, 0, "sqrt.rn.f64 %0, %0;");
INSTRUCTION(divide, int, "r", 1000, 77000000, "div.s32 %0, %1, %0;");
INSTRUCTION(repeated_divide, int, "r", 1000, 1, "div.s32 %0, %0, %1;");
INSTRUCTION(unsigned_divide, unsigned, "r", 1000, 77000000, "div.u32 %0, %1, %0;");
INSTRUCTION(repeated_unsigned_divide, unsigned, "r", 1000, 1, "div.u32 %0, %0, %1;");
INSTRUCTION(long_divide, u64, "l", 1000, 77ULL << 50, "div.u64 %0, %1, %0;");
INSTRUCTION(shuffle, unsigned, "r", 77, 1, "shfl.sync.bfly.b32 %0, %0, %1, 31, -1;");
INSTRUCTION(match, unsigned, "r", 77, 0,
            "{.reg .b32 l; mov.b32 l, %laneid; and.b32 l, l, 7; xor.b32 l, l, %0;"
            "match.any.sync.b32 %0, l, -1;}");

struct no_step {
    using value = unsigned;
    static constexpr unsigned x = 0, y = 0;
    __device__ static void run(unsigned &, unsigned)
    {
    }
};

enum { ROUNDS = 64, CHAINS = 4, PADDING = 32 };

/* Enough to hide the loop, and few enough for the cache of instructions. */
template <int FILLERS> constexpr int UNROLLED = FILLERS ? 16 : 48;

/* Each step is followed by FILLERS multiply-adds that wait for nothing. */
template <class Step, int WAYS, int FILLERS>
static __global__ void __launch_bounds__(1024)
    chains(long long *cycles, int rounds, typename Step::value x, typename Step::value y)
{
    // Values that may differ by thread keep the compiler from the pipe for a warp's common ones.
    typename Step::value chain[WAYS], constant = threadIdx.y ? x : y;
    float filler[4] = {1, 2, 3, (float)threadIdx.x};
    for (int way = 0; way < WAYS; way++)
        chain[way] = threadIdx.x == 2000 + way + rounds ? y : x;
    {
        stopwatch timing(cycles);
#pragma unroll 1
        for (int round = 0; round < rounds; round++) {
#pragma unroll
            for (int i = 0; i < UNROLLED<FILLERS>; i++) {
                Step::run(chain[i % WAYS], constant);
#pragma unroll
                for (int k = 0; k < FILLERS; k++)
                    asm volatile("fma.rn.f32 %0, %0, %0, 0f3e000000;" : "+f"(filler[k % 4]));
            }
        }
    }
    for (int way = 0; way < WAYS; way++)
        keep(chain[way], cycles);
    keep(filler[0] + filler[1] + filler[2] + filler[3], cycles);
}

template <class Step, int WAYS, int FILLERS>
static double step_cycles(const bench_card &card, int threads)
{
    double round = cycles_for_each(card, ROUNDS, [&](int n) {
        chains<Step, WAYS, FILLERS><<<1, threads>>>(card.cycles, n, Step::x, Step::y);
    });
    return round / UNROLLED<FILLERS> / std::max(1, threads / WARP / SCHEDULERS);
}

struct measured {
    std::string name;
    double latency, cycles, slots;
};

template <class Step> static measured measure_simple(const bench_card &card, const char *name)
{
    return {name, step_cycles<Step, 1, 0>(card, WARP), step_cycles<Step, CHAINS, 0>(card, 1024), 0};
}

template <class Step> static measured measure_compound(const bench_card &card, const char *name)
{
    measured m = measure_simple<Step>(card, name);
    double added =
        step_cycles<Step, 1, PADDING>(card, 1024) - step_cycles<no_step, 1, PADDING>(card, 1024);
    // A slow one keeps the fillers waiting, but is no more instructions than it takes cycles.
    m.slots = std::max(1.0, floor(std::min(m.cycles, added)));
    return m;
}

template <int WAYS> static __global__ void multiply_tiles(long long *cycles, int rounds)
{
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    fragment<accumulator, 16, 16, 16, float> sum[WAYS];
    fill_fragment(a, __int2half_rn(threadIdx.x % 3));
    fill_fragment(b, __int2half_rn(threadIdx.x % 2));
    for (int way = 0; way < WAYS; way++)
        fill_fragment(sum[way], (float)way);
    {
        stopwatch timing(cycles);
#pragma unroll 4
        for (int round = 0; round < rounds; round++)
            for (int way = 0; way < WAYS; way++)
                mma_sync(sum[way], a, b, sum[way]);
    }
    for (int way = 0; way < WAYS; way++)
        for (float part : sum[way].x)
            keep(part, cycles);
}

double measure_arithmetic(const bench_card &card)
{
#define SIMPLE(name) measure_simple<name##_step>(card, #name),
#define COMPOUND(name) measure_compound<name##_step>(card, #name),
    const std::vector<measured> all = {CARD_SIMPLE_INSTRUCTIONS(SIMPLE)
                                           CARD_COMPOUND_INSTRUCTIONS(COMPOUND)};
    section("dependent-chain", "One warp repeats an instruction on its own result.");
    for (const measured &m : all)
        put((m.name + "_latency").c_str(), m.latency);
    section("independent-chains", "32 warps repeat it on 4 values each: the cycles that one of "
                                  "them holds a scheduler's pipe.");
    for (const measured &m : all)
        put((m.name + "_cycles").c_str(), m.cycles);
    section("chain-among-fillers",
            "32 warps repeat it among multiply-adds: the issue slots that it takes from those.");
    for (const measured &m : all)
        if (m.slots)
            put((m.name + "_slots").c_str(), m.slots);

    section("tile-products",
            "Products of 16 by 16 halves: by one warp in a chain, and by 16 warps.");
    put("tensor_latency",
        cycles_for_each(card, 256, [&](int n) { multiply_tiles<1><<<1, WARP>>>(card.cycles, n); }));
    put("tensor_cycles",
        cycles_for_each(card, 256,
                        [&](int n) { multiply_tiles<CHAINS><<<1, 16 * WARP>>>(card.cycles, n); }) /
            CHAINS / (16 / SCHEDULERS));
    return all[0].latency;
}
