/* Moves, logic, shifts and bit fields. */
#include "sim/opcodes/define.h"

static inline u64 low_bits(u32 count)
{
    return count >= 64 ? UINT64_MAX : (1ULL << count) - 1;
}

static inline u64 reverse_bits(u64 v)
{
    v = (v & 0x5555555555555555) << 1 | (v >> 1 & 0x5555555555555555);
    v = (v & 0x3333333333333333) << 2 | (v >> 2 & 0x3333333333333333);
    v = (v & 0x0f0f0f0f0f0f0f0f) << 4 | (v >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(v);
}

static inline u32 top_bit(u64 v)
{
    return v ? 63 - (u32)__builtin_clzll(v) : UINT32_MAX;
}

static inline u32 shift_to_top(u64 v, u32 width)
{
    return v ? width - 1 - top_bit(v) : UINT32_MAX;
}

static inline u64 without_sign(s64 v)
{
    return (u64)(v < 0 ? ~v : v);
}

static inline u64 extract_unsigned(u64 v, u32 position, u32 length)
{
    return position < 64 ? v >> position & low_bits(length) : 0;
}

static inline u64 extract_signed(s64 v, u32 position, u32 length)
{
    s64 shifted = v >> (position < 63 ? position : 63);
    if (length == 0 || length >= 64)
        return length ? (u64)shifted : 0;
    return (u64)((s64)((u64)shifted << (64 - length)) >> (64 - length));
}

static inline u64 insert_field(u64 field, u64 into, u32 position, u32 length)
{
    if (position >= 64)
        return into;
    u64 mask = low_bits(length) << position;
    return (into & ~mask) | (field << position & mask);
}

/* Each nibble of the selector picks one of eight bytes; its top bit spreads that byte's sign. */
static inline u32 permute(u32 a, u32 b, u32 selector)
{
    u64 bytes = (u64)b << 32 | a;
    u32 result = 0;
    for (unsigned i = 0; i < 4; i++, selector >>= 4) {
        u32 byte = (u32)(bytes >> 8 * (selector & 7)) & 0xff;
        result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
    return result;
}

static inline u32 look_up_table(u32 a, u32 b, u32 c, u32 table)
{
    u32 result = 0;
    for (unsigned row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

static inline u32 find_nth_set(u32 mask, u32 base, s32 offset)
{
    if (offset == 0)
        return base < 32 && mask >> base & 1 ? base : UINT32_MAX;
    s64 left = offset < 0 ? -(s64)offset : offset;
    for (u32 bit = base; bit < 32; bit += offset < 0 ? UINT32_MAX : 1)
        if (mask >> bit & 1 && --left == 0)
            return bit;
    return UINT32_MAX;
}

static inline u32 at_most_32(u32 count)
{
    return count < 32 ? count : 32;
}

// clang-format off
#define ON_PREDICATES(name, expression) \
    static STEP(name) { OPERAND(out)->mask = (expression); GO_ON; }
ON_PREDICATES(mov_pred, OPERAND(in[0])->mask)
ON_PREDICATES(not_pred, ~OPERAND(in[0])->mask)
ON_PREDICATES(and_pred, OPERAND(in[0])->mask & OPERAND(in[1])->mask)
ON_PREDICATES(or_pred, OPERAND(in[0])->mask | OPERAND(in[1])->mask)
ON_PREDICATES(xor_pred, OPERAND(in[0])->mask ^ OPERAND(in[1])->mask)

#define LOGIC(type) \
    UNARY(mov_##type, type, type, a) \
    UNARY(not_##type, type, type, ~a) \
    BINARY(and_##type, type, type, type, a & b) \
    BINARY(or_##type, type, type, type, a | b) \
    BINARY(xor_##type, type, type, type, a ^ b) \
    UNARY(cnot_##type, type, type, !a) \
    UNARY(popc_##type, u32, type, __builtin_popcountll(a))
LOGIC(u32) LOGIC(u64)
UNARY(cnot_u16, u32, u16, !a)
TERNARY(select_32, u32, u32, u32, pred, (a & (u32)c) | (b & ~(u32)c))
TERNARY(select_64, u64, u64, u64, pred, (a & (u64)c) | (b & ~(u64)c))
LANES_FUNCTION(lop3, u32, u32, u32, u32, u32, look_up_table(a, b, c, d))

// C leaves an oversized shift undefined; PTX defines it, and every bit falls off.
BINARY(shl_32, u32, u32, u32, (a << (b & 31)) & (b < 32 ? UINT32_MAX : 0))
BINARY(shl_64, u64, u64, u32, (a << (b & 63)) & (b < 64 ? UINT64_MAX : 0))
BINARY(shr_u16, u32, u16, u32, ((u32)a >> (b & 31)) & (b < 32 ? UINT32_MAX : 0))
BINARY(shr_u32, u32, u32, u32, (a >> (b & 31)) & (b < 32 ? UINT32_MAX : 0))
BINARY(shr_u64, u64, u64, u32, (a >> (b & 63)) & (b < 64 ? UINT64_MAX : 0))
BINARY(shr_s16, u32, s16, u32, (s32)a >> (b < 31 ? b : 31))
BINARY(shr_s32, u32, s32, u32, a >> (b < 31 ? b : 31))
BINARY(shr_s64, u64, s64, u32, a >> (b < 63 ? b : 63))
TERNARY(shf_l_wrap, u32, u32, u32, u32, ((u64)b << 32 | a) << (c & 31) >> 32)
TERNARY(shf_l_clamp, u32, u32, u32, u32, ((u64)b << 32 | a) << at_most_32(c) >> 32)
TERNARY(shf_r_wrap, u32, u32, u32, u32, ((u64)b << 32 | a) >> (c & 31))
TERNARY(shf_r_clamp, u32, u32, u32, u32, ((u64)b << 32 | a) >> at_most_32(c))

UNARY(clz_32, u32, u32, 31 - top_bit(a))
UNARY(clz_64, u32, u64, 63 - top_bit(a))
UNARY(brev_32, u32, u32, reverse_bits(a) >> 32)
UNARY(brev_64, u64, u64, reverse_bits(a))
#define FIND_TOP_BIT(width) \
    UNARY(bfind_u##width, u32, u##width, top_bit(a)) \
    UNARY(bfind_s##width, u32, s##width, top_bit(without_sign(a))) \
    UNARY(bfind_shift_u##width, u32, u##width, shift_to_top(a, width)) \
    UNARY(bfind_shift_s##width, u32, s##width, shift_to_top(without_sign(a), width))
FIND_TOP_BIT(32) FIND_TOP_BIT(64)
TERNARY(fns, u32, u32, u32, s32, find_nth_set(a, b, c))
TERNARY(bfe_u32, u32, u32, u8, u8, extract_unsigned(a, b, c))
TERNARY(bfe_u64, u64, u64, u8, u8, extract_unsigned(a, b, c))
TERNARY(bfe_s32, u32, s32, u8, u8, extract_signed(a, b, c))
TERNARY(bfe_s64, u64, s64, u8, u8, extract_signed(a, b, c))
LANES_FUNCTION(bfi_32, u32, u32, u32, u8, u8, insert_field(a, b, c, d))
LANES_FUNCTION(bfi_64, u64, u64, u64, u8, u8, insert_field(a, b, c, d))
BINARY(bmsk_wrap, u32, u32, u32, low_bits(b & 31) << (a & 31))
BINARY(bmsk_clamp, u32, u32, u32, low_bits(at_most_32(b)) << at_most_32(a))
BINARY(szext_wrap_u, u32, u32, u32, extract_unsigned(a, 0, b & 31))
BINARY(szext_wrap_s, u32, s32, u32, extract_signed(a, 0, b & 31))
BINARY(szext_clamp_u, u32, u32, u32, extract_unsigned(a, 0, at_most_32(b)))
BINARY(szext_clamp_s, u32, s32, u32, extract_signed(a, 0, at_most_32(b)))

// A named mode is four selectors, of which the low two bits of c choose one.
#define PERMUTE_MODE(name, selectors) \
    TERNARY(name, u32, u32, u32, u32, permute(a, b, (u32)((selectors) >> 16 * (c & 3))))
TERNARY(prmt, u32, u32, u32, u32, permute(a, b, c))
PERMUTE_MODE(prmt_f4e, 0x6543543243213210ULL)
PERMUTE_MODE(prmt_b4e, 0x0123701267015670ULL)
PERMUTE_MODE(prmt_rc8, 0x3333222211110000ULL)
PERMUTE_MODE(prmt_ecl, 0x3333322232113210ULL)
PERMUTE_MODE(prmt_ecr, 0x3210221011100000ULL)
PERMUTE_MODE(prmt_rc16, 0x3232101032321010ULL)

BINARY(pack_8, u32, u8, u8, (u32)b << 8 | a)
BINARY(pack_16, u32, u16, u16, (u32)b << 16 | a)
BINARY(pack_32, u64, u32, u32, (u64)b << 32 | a)
BINARY(part_of_32, u32, u32, u32, a >> (b & 31))
BINARY(part_of_64, u32, u64, u32, a >> (b & 63))

#define FOR_LOGIC(name, function, operands) \
    {name, TYPES_INT8 | TYPES_16 | TYPES_32, function##_u32, operands, FLOW_BITS}, \
    {name, TYPES_64, function##_u64, operands, FLOW_BITS}, \
    {name, TYPE_PRED, function##_pred, operands, FLOW_BITS}

const opcode bit_opcodes[] = {
    FOR_LOGIC("mov", mov, "tt"),
    FOR_LOGIC("not", not, "tt"),
    FOR_LOGIC("and", and, "ttt"),
    FOR_LOGIC("or", or, "ttt"),
    FOR_LOGIC("xor", xor, "ttt"),
    {"selp", TYPES_16 | TYPES_32, select_32, "tttp", FLOW_BITS},
    {"selp", TYPES_64, select_64, "tttp", FLOW_BITS},
    {"shl", TYPES_INT16 | TYPES_INT32, shl_32, "tt4", FLOW_BITS},
    {"shl", TYPES_INT64, shl_64, "tt4", FLOW_BITS},
    {"shr", TYPE_B16 | TYPE_U16, shr_u16, "tt4", FLOW_BITS},
    {"shr", TYPE_B32 | TYPE_U32, shr_u32, "tt4", FLOW_BITS},
    {"shr", TYPE_B64 | TYPE_U64, shr_u64, "tt4", FLOW_BITS},
    {"shr", TYPE_S16, shr_s16, "tt4", FLOW_BITS},
    {"shr", TYPE_S32, shr_s32, "tt4", FLOW_BITS},
    {"shr", TYPE_S64, shr_s64, "tt4", FLOW_BITS},
    {"shf.l.wrap", TYPE_B32, shf_l_wrap, "tttt", FLOW_BITS},
    {"shf.l.clamp", TYPE_B32, shf_l_clamp, "tttt", FLOW_BITS},
    {"shf.r.wrap", TYPE_B32, shf_r_wrap, "tttt", FLOW_BITS},
    {"shf.r.clamp", TYPE_B32, shf_r_clamp, "tttt", FLOW_BITS},
    {"lop3", TYPE_B32, lop3, "ttttt", FLOW_BITS},
    {"cnot", TYPE_B16, cnot_u16, "tt", FLOW_MIXES},
    {"cnot", TYPE_B32, cnot_u32, "tt", FLOW_MIXES},
    {"cnot", TYPE_B64, cnot_u64, "tt", FLOW_MIXES},
    {"popc", TYPE_B32, popc_u32, "4t", FLOW_MIXES},
    {"popc", TYPE_B64, popc_u64, "4t", FLOW_MIXES},
    {"clz", TYPE_B32, clz_32, "4t", FLOW_MIXES},
    {"clz", TYPE_B64, clz_64, "4t", FLOW_MIXES},
    {"brev", TYPE_B32, brev_32, "tt", FLOW_BITS},
    {"brev", TYPE_B64, brev_64, "tt", FLOW_BITS},
    FOR_WIDE_INTEGERS("bfind", bfind, "4t", FLOW_MIXES),
    FOR_WIDE_INTEGERS("bfind.shiftamt", bfind_shift, "4t", FLOW_MIXES),
    FOR_WIDE_INTEGERS("bfe", bfe, "tt44", FLOW_BITS),
    {"fns", TYPE_B32, fns, "tttt", FLOW_MIXES},
    {"bfi", TYPE_B32, bfi_32, "ttt44", FLOW_BITS},
    {"bfi", TYPE_B64, bfi_64, "ttt44", FLOW_BITS},
    {"bmsk.wrap", TYPE_B32, bmsk_wrap, "ttt", FLOW_MIXES},
    {"bmsk.clamp", TYPE_B32, bmsk_clamp, "ttt", FLOW_MIXES},
    {"szext.wrap", TYPE_U32, szext_wrap_u, "ttt", FLOW_BITS},
    {"szext.wrap", TYPE_S32, szext_wrap_s, "ttt", FLOW_BITS},
    {"szext.clamp", TYPE_U32, szext_clamp_u, "ttt", FLOW_BITS},
    {"szext.clamp", TYPE_S32, szext_clamp_s, "ttt", FLOW_BITS},
    {"prmt", TYPE_B32, prmt, "tttt", FLOW_BITS},
    {"prmt.f4e", TYPE_B32, prmt_f4e, "tttt", FLOW_BITS},
    {"prmt.b4e", TYPE_B32, prmt_b4e, "tttt", FLOW_BITS},
    {"prmt.rc8", TYPE_B32, prmt_rc8, "tttt", FLOW_BITS},
    {"prmt.ecl", TYPE_B32, prmt_ecl, "tttt", FLOW_BITS},
    {"prmt.ecr", TYPE_B32, prmt_ecr, "tttt", FLOW_BITS},
    {"prmt.rc16", TYPE_B32, prmt_rc16, "tttt", FLOW_BITS},
    {"_pack", TYPE_B8, pack_8, "2tt", FLOW_BITS},
    {"_pack", TYPE_B16, pack_16, "4tt", FLOW_BITS},
    {"_pack", TYPE_B32, pack_32, "8tt", FLOW_BITS},
    {"_part", TYPES_16 | TYPES_32, part_of_32, "4t4", FLOW_BITS},
    {"_part", TYPES_64, part_of_64, "4t4", FLOW_BITS},
    {0},
};
// clang-format on
