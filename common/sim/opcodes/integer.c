/* Integer arithmetic. It is done unsigned where it wraps, which C leaves undefined for signed. */
#include "sim/opcodes/define.h"

__extension__ typedef __int128 s128;
__extension__ typedef unsigned __int128 u128;

static inline s64 clamp_s32(s64 value)
{
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value;
}

// Hardware gives all ones for a division or remainder by zero.
static inline u64 signed_quotient(s64 a, s64 b)
{
    return b == 0 ? UINT64_MAX : b == -1 ? 0 - (u64)a : (u64)(a / b);
}

static inline u64 signed_remainder(s64 a, s64 b)
{
    return b == 0 ? UINT64_MAX : b == -1 ? 0 : (u64)(a % b);
}

/* A quotient of 32-bit integers is exact in doubles, which can be divided several at a time. */
static inline u32 quotient_u32(u32 a, u32 b)
{
    return (u32)((f64)a / (b | !b));
}

static inline u32 quotient_s32(s32 a, s32 b)
{
    u32 flips = 0U - (b == -1); // So that the lowest number wraps.
    s32 divisor = (s32)(((u32)b ^ flips) - flips) | !b;
    return ((u32)(s32)((f64)a / divisor) ^ flips) - flips;
}

static inline s64 low_24_signed(u32 value)
{
    return (s32)(value << 8) >> 8;
}

static inline u32 dot_product(u32 a, bool a_signed, unsigned a_bits, u32 b, bool b_signed)
{
    u32 sum = 0;
    for (unsigned i = 0; i < 32 / a_bits; i++) {
        u32 a_part = a >> i * a_bits << (32 - a_bits), b_part = b >> i * 8 << 24;
        sum += (a_signed ? (u32)((s32)a_part >> (32 - a_bits)) : a_part >> (32 - a_bits)) *
               (b_signed ? (u32)((s32)b_part >> 24) : b_part >> 24);
    }
    return sum;
}

/* The distances between the parts of two words: side by side, or added up. */
static inline u32 distances(u32 a, u32 b, unsigned part_bits, bool adds)
{
    u32 result = 0, mask = (1U << part_bits) - 1;
    for (unsigned shift = 0; shift < 32; shift += part_bits) {
        u32 x = a >> shift & mask, y = b >> shift & mask;
        result += (x < y ? y - x : x - y) << (adds ? 0 : shift);
    }
    return result;
}

// clang-format off
BINARY(add_32, u32, u32, u32, a + b)
BINARY(add_64, u64, u64, u64, a + b)
BINARY(sub_32, u32, u32, u32, a - b)
BINARY(sub_64, u64, u64, u64, a - b)
BINARY(add_sat, u32, s32, s32, clamp_s32((s64)a + b))
BINARY(sub_sat, u32, s32, s32, clamp_s32((s64)a - b))
UNARY(neg_32, u32, u32, 0 - a)
UNARY(neg_64, u64, u64, 0 - a)
UNARY(abs_16, u32, s16, a < 0 ? 0 - (u32)a : (u32)a)
UNARY(abs_32, u32, s32, a < 0 ? 0 - (u32)a : (u32)a)
UNARY(relu_16, u32, s16, a < 0 ? 0 : a)
UNARY(relu_32, u32, s32, a < 0 ? 0 : a)
UNARY(abs_64, u64, s64, a < 0 ? 0 - (u64)a : (u64)a)

BINARY(mul_lo_32, u32, u32, u32, a * b)
BINARY(mul_lo_64, u64, u64, u64, a * b)
BINARY(mul_hi_u16, u32, u16, u16, (u32)a * b >> 16)
BINARY(mul_hi_s16, u32, s16, s16, (s32)a * b >> 16)
BINARY(mul_hi_u32, u32, u32, u32, (u64)a * b >> 32)
BINARY(mul_hi_s32, u32, s32, s32, (s64)a * b >> 32)
BINARY(mul_hi_u64, u64, u64, u64, (u128)a * b >> 64)
BINARY(mul_hi_s64, u64, s64, s64, (s128)a * b >> 64)
BINARY(mul_wide_u16, u32, u16, u16, (u32)a * b)
BINARY(mul_wide_s16, u32, s16, s16, (s32)a * b)
BINARY(mul_wide_u32, u64, u32, u32, (u64)a * b)
BINARY(mul_wide_s32, u64, s32, s32, (s64)a * b)
BINARY(mul24_lo_u32, u32, u32, u32, (a & 0xffffff) * (b & 0xffffff))
BINARY(mul24_lo_s32, u32, u32, u32, low_24_signed(a) * low_24_signed(b))
BINARY(mul24_hi_u32, u32, u32, u32, (u64)(a & 0xffffff) * (b & 0xffffff) >> 16)
BINARY(mul24_hi_s32, u32, u32, u32, low_24_signed(a) * low_24_signed(b) >> 16)
TERNARY(mad_lo_32, u32, u32, u32, u32, a * b + c)
TERNARY(mad_lo_64, u64, u64, u64, u64, a * b + c)

#define DIVISIONS(width, result) \
    BINARY(div_u##width, result, u##width, u##width, b ? (result)(a / b) : (result)-1) \
    BINARY(rem_u##width, result, u##width, u##width, b ? (result)(a % b) : (result)-1) \
    BINARY(div_s##width, result, s##width, s##width, signed_quotient(a, b)) \
    BINARY(rem_s##width, result, s##width, s##width, signed_remainder(a, b))
DIVISIONS(16, u32) DIVISIONS(64, u64)
BINARY(div_u32, u32, u32, u32, quotient_u32(a, b) | (0U - !b))
BINARY(rem_u32, u32, u32, u32, (a - quotient_u32(a, b) * b) | (0U - !b))
BINARY(div_s32, u32, s32, s32, quotient_s32(a, b) | (0U - !b))
BINARY(rem_s32, u32, s32, s32, ((u32)a - quotient_s32(a, b) * (u32)b) | (0U - !b))

#define ORDERED(type, result) \
    BINARY(min_##type, result, type, type, a < b ? a : b) \
    BINARY(max_##type, result, type, type, a > b ? a : b) \
    TERNARY(sad_##type, result, type, type, result, \
            c + (a < b ? (result)b - (result)a : (result)a - (result)b))
ORDERED(u16, u32) ORDERED(s16, u32) ORDERED(u32, u32)
ORDERED(s32, u32) ORDERED(u64, u64) ORDERED(s64, u64)

// The carry flag is a register that holds 0 or 1.
TERNARY(addc_32, u32, u32, u32, u32, a + b + c)
TERNARY(addc_64, u64, u64, u64, u32, a + b + c)
TERNARY(carry_32, u32, u32, u32, u32, ((u64)a + b + c) >> 32)
TERNARY(carry_64, u32, u64, u64, u32, ((u128)a + b + c) >> 64)

BINARY(vabsdiff2, u32, u32, u32, distances(a, b, 16, false))
BINARY(vabsdiff4, u32, u32, u32, distances(a, b, 8, false))
TERNARY(vabsdiff2_add, u32, u32, u32, u32, c + distances(a, b, 16, true))
TERNARY(vabsdiff4_add, u32, u32, u32, u32, c + distances(a, b, 8, true))

#define DOT_PRODUCTS(suffix, a_signed, b_signed) \
    TERNARY(dp4a_##suffix, u32, u32, u32, u32, c + dot_product(a, a_signed, 8, b, b_signed)) \
    TERNARY(dp2a_lo_##suffix, u32, u32, u32, u32, c + dot_product(a, a_signed, 16, b, b_signed)) \
    TERNARY(dp2a_hi_##suffix, u32, u32, u32, u32, \
            c + dot_product(a, a_signed, 16, b >> 16, b_signed))
DOT_PRODUCTS(uu, false, false) DOT_PRODUCTS(us, false, true)
DOT_PRODUCTS(su, true, false) DOT_PRODUCTS(ss, true, true)

#define FOR_INTEGERS(name, function, operands) \
    {name, TYPE_U16, function##_u16, operands, FLOW_MIXES}, \
    {name, TYPE_S16, function##_s16, operands, FLOW_MIXES}, \
    FOR_WIDE_INTEGERS(name, function, operands, FLOW_MIXES)
#define FOR_EACH_WIDTH(name, function, operands) \
    {name, TYPES_INT16 | TYPES_INT32, function##_32, operands, FLOW_MIXES}, \
    {name, TYPES_INT64, function##_64, operands, FLOW_MIXES}
// The first of a dot product's two types is part of its name.
#define FOR_EACH_SIGN(name, function) \
    {name ".u32", TYPE_U32, function##_uu, "4444", FLOW_MIXES}, \
    {name ".u32", TYPE_S32, function##_us, "4444", FLOW_MIXES}, \
    {name ".s32", TYPE_U32, function##_su, "4444", FLOW_MIXES}, \
    {name ".s32", TYPE_S32, function##_ss, "4444", FLOW_MIXES}

const opcode integer_opcodes[] = {
    FOR_EACH_WIDTH("add", add, "ttt"),
    FOR_EACH_WIDTH("sub", sub, "ttt"),
    FOR_EACH_WIDTH("neg", neg, "tt"),
    FOR_EACH_WIDTH("mul.lo", mul_lo, "ttt"),
    FOR_EACH_WIDTH("mad.lo", mad_lo, "tttt"),
    FOR_EACH_WIDTH("_add_with_carry", addc, "ttt4"),
    FOR_EACH_WIDTH("_carry_out", carry, "4tt4"),
    FOR_INTEGERS("mul.hi", mul_hi, "ttt"),
    FOR_INTEGERS("div", div, "ttt"),
    FOR_INTEGERS("rem", rem, "ttt"),
    FOR_INTEGERS("min", min, "ttt"),
    FOR_INTEGERS("max", max, "ttt"),
    FOR_INTEGERS("sad", sad, "tttt"),
    FOR_EACH_SIGN("dp4a", dp4a),
    FOR_EACH_SIGN("dp2a.lo", dp2a_lo),
    FOR_EACH_SIGN("dp2a.hi", dp2a_hi),
    {"vabsdiff2", TYPE_U32, vabsdiff2, "tttt", FLOW_MIXES},
    {"vabsdiff4", TYPE_U32, vabsdiff4, "tttt", FLOW_MIXES},
    {"vabsdiff2.add", TYPE_U32, vabsdiff2_add, "tttt", FLOW_MIXES},
    {"vabsdiff4.add", TYPE_U32, vabsdiff4_add, "tttt", FLOW_MIXES},
    {"add.sat", TYPE_S32, add_sat, "ttt", FLOW_MIXES},
    {"sub.sat", TYPE_S32, sub_sat, "ttt", FLOW_MIXES},
    {"_relu", TYPE_S16, relu_16, "tt", FLOW_MIXES},
    {"_relu", TYPE_S32, relu_32, "tt", FLOW_MIXES},
    {"abs", TYPE_S16, abs_16, "tt", FLOW_MIXES},
    {"abs", TYPE_S32, abs_32, "tt", FLOW_MIXES},
    {"abs", TYPE_S64, abs_64, "tt", FLOW_MIXES},
    {"mul.wide", TYPE_U16, mul_wide_u16, "4tt", FLOW_MIXES},
    {"mul.wide", TYPE_S16, mul_wide_s16, "4tt", FLOW_MIXES},
    {"mul.wide", TYPE_U32, mul_wide_u32, "8tt", FLOW_MIXES},
    {"mul.wide", TYPE_S32, mul_wide_s32, "8tt", FLOW_MIXES},
    {"mul24.lo", TYPE_U32, mul24_lo_u32, "ttt", FLOW_MIXES},
    {"mul24.lo", TYPE_S32, mul24_lo_s32, "ttt", FLOW_MIXES},
    {"mul24.hi", TYPE_U32, mul24_hi_u32, "ttt", FLOW_MIXES},
    {"mul24.hi", TYPE_S32, mul24_hi_s32, "ttt", FLOW_MIXES},
    {0},
};
// clang-format on
