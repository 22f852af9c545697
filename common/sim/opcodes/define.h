/** @file define.h
 *  @brief Turns an expression in `a`, `b`, `c` and `d` into a ::step_function. For the opcode
 *         tables alone. */
#pragma once
#ifdef __AVX__
#include <immintrin.h>
#endif

#include "sim/opcodes/opcode.h"
#include "sim/opcodes/small_float.h"

/** @cond */
typedef uint8_t u8;
typedef int8_t s8;
typedef uint16_t u16;
typedef int16_t s16;
typedef uint32_t u32;
typedef int32_t s32;
typedef uint64_t u64;
typedef int64_t s64;
typedef double f16; // Holds every sum and product of two halves exactly.
typedef double bf16;
typedef float f32;
typedef double f64;
typedef int32_t pred; // All ones or all zeros.

#define GET_u8(from) (u8)(from)->u32[lane]
#define GET_s8(from) (s8)(from)->u32[lane]
#define GET_u16(from) (u16)(from)->u32[lane]
#define GET_s16(from) (s16)(from)->u32[lane]
#define GET_u32(from) (from)->u32[lane]
#define GET_s32(from) (s32)(from)->u32[lane]
#define GET_u64(from) (from)->u64[lane]
#define GET_s64(from) (s64)(from)->u64[lane]
#define GET_f16(from) small_to_double(FORMAT_HALF, (u16)(from)->u32[lane])
#define GET_bf16(from) small_to_double(FORMAT_BFLOAT, (u16)(from)->u32[lane])
#define GET_f32(from) (from)->f32[lane]
#define GET_f64(from) (from)->f64[lane]
#define GET_pred(from) ((from)->mask & lane_bit[lane] ? -1 : 0)

static inline u32 bits_of_f32(f32 value)
{
    union {
        f32 value;
        u32 bits;
    } both = {value};
    return both.bits;
}

// Whatever NaN went in, single-precision arithmetic gives this one.
static inline u32 canonical_f32(f32 value)
{
    return isnan(value) ? 0x7fffffff : bits_of_f32(value);
}

#define PUT_u32(value) out->u32[lane] = (u32)(value)
#define PUT_u64(value) out->u64[lane] = (u64)(value)
#define PUT_f16(value) out->u32[lane] = small_from_double(FORMAT_HALF, value)
#define PUT_bf16(value) out->u32[lane] = small_from_double(FORMAT_BFLOAT, value)
#define PUT_f32(value) out->u32[lane] = canonical_f32((f32)(value))
#define PUT_f64(value) out->f64[lane] = (f64)(value)

#define LANES_FUNCTION(name, result, ta, tb, tc, td, expression)    \
    static STEP(name)                                               \
    {                                                               \
        const lanes *in_a = OPERAND(in[0]), *in_b = OPERAND(in[1]); \
        const lanes *in_c = OPERAND(in[2]), *in_d = OPERAND(in[3]); \
        lanes *out = OPERAND(out);                                  \
        FOR_ALL_LANES (lane) {                                      \
            __attribute__((unused)) const ta a = GET_##ta(in_a);    \
            __attribute__((unused)) const tb b = GET_##tb(in_b);    \
            __attribute__((unused)) const tc c = GET_##tc(in_c);    \
            __attribute__((unused)) const td d = GET_##td(in_d);    \
            PUT_##result(expression);                               \
        }                                                           \
        GO_ON;                                                      \
    }

// An input that an opcode lacks is not read.
typedef int none;
#define GET_none(from) ((void)(from), 0)

#define UNARY(name, result, ta, e) LANES_FUNCTION(name, result, ta, none, none, none, e)
#define BINARY(name, result, ta, tb, e) LANES_FUNCTION(name, result, ta, tb, none, none, e)
#define TERNARY(name, result, ta, tb, tc, e) LANES_FUNCTION(name, result, ta, tb, tc, none, e)

/* From a word of all ones or all zeros for each lane. */
static inline lane_mask mask_of(const u32 *words)
{
    lane_mask holds = 0;
#ifdef __AVX__
    for (int lane = 0; lane < WARP_SIZE; lane += 8)
        holds |= (u32)_mm256_movemask_ps(_mm256_loadu_ps((const float *)&words[lane])) << lane;
#else
    for (int lane = 0; lane < WARP_SIZE; lane++)
        holds |= lane_bit[lane] & words[lane];
#endif
    return holds;
}

#define PREDICATE(name, ta, tb, expression)                         \
    static STEP(name)                                               \
    {                                                               \
        const lanes *in_a = OPERAND(in[0]), *in_b = OPERAND(in[1]); \
        u32 holds[WARP_SIZE];                                       \
        FOR_ALL_LANES (lane) {                                      \
            const ta a = GET_##ta(in_a);                            \
            __attribute__((unused)) const tb b = GET_##tb(in_b);    \
            holds[lane] = 0U - (u32)(expression);                   \
        }                                                           \
        OPERAND(out)->mask = mask_of(holds);                        \
        GO_ON;                                                      \
    }
// Rows for an opcode whose functions have the type, or the width, at the end of their names.
// clang-format off
#define FOR_WIDE_FLOATS(name, function, operands) \
    {name, TYPE_F32, function##_f32, operands, FLOW_MIXES}, \
    {name, TYPE_F64, function##_f64, operands, FLOW_MIXES}
#define FOR_FLOATS(name, function, operands) \
    {name, TYPE_F16, function##_f16, operands, FLOW_MIXES}, \
    {name, TYPE_BF16, function##_bf16, operands, FLOW_MIXES}, FOR_WIDE_FLOATS(name, function, operands)
#define FOR_WIDE_INTEGERS(name, function, operands, flow) \
    {name, TYPE_U32, function##_u32, operands, flow}, \
    {name, TYPE_S32, function##_s32, operands, flow}, \
    {name, TYPE_U64, function##_u64, operands, flow}, \
    {name, TYPE_S64, function##_s64, operands, flow}
// clang-format on
/** @endcond */
