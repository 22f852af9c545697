/* What each atomic leaves in memory. */
#include <string.h>

#include "sim/exec/executor.h"
#include "sim/opcodes/small_float.h"

static float flushed(float value)
{
    return fpclassify(value) == FP_SUBNORMAL ? copysignf(0, value) : value;
}

static uint64_t on_small_floats(const memory_details *m, uint64_t old, uint64_t operand)
{
    float_format format = ptx_type_element(m->type) == TYPE_F16 ? FORMAT_HALF : FORMAT_BFLOAT;
    uint64_t results = 0;
    for (unsigned shift = 0; shift < 8U * m->element_bytes; shift += 16) {
        double a = small_to_double(format, (uint16_t)(old >> shift));
        double b = small_to_double(format, (uint16_t)(operand >> shift));
        bool b_is_less = b < a || (b == a && signbit(b));
        double result = m->operation == ATOMIC_ADD                  ? a + b
                        : isunordered(a, b)                         ? fmin(a, b)
                        : b_is_less == (m->operation == ATOMIC_MIN) ? b
                                                                    : a;
        results |= (uint64_t)small_from_double(format, result) << shift;
    }
    return results;
}

static uint64_t sum(ptx_type type, ptx_space space, float_bits a, float_bits b)
{
    float_bits total = {0};
    switch (type) {
    case TYPE_F32:
        // The adder beside global memory flushes subnormals; shared memory uses the ordinary one.
        total.f32 =
            space == SPACE_GLOBAL ? flushed(flushed(a.f32) + flushed(b.f32)) : a.f32 + b.f32;
        return isnan(total.f32) ? 0x7fffffff : total.bits;
    case TYPE_F64:
        total.f64 = a.f64 + b.f64;
        if (isnan(b.f64) && space == SPACE_GLOBAL)
            return b.bits;
        if (isnan(a.f64))
            return space == SPACE_GLOBAL ? a.bits : a.bits | 1ULL << 51;
        return total.bits;
    default:
        return a.bits + b.bits;
    }
}

static bool is_less(ptx_type type, uint64_t a, uint64_t b)
{
    if (type == TYPE_S32)
        return (int32_t)a < (int32_t)b;
    return type == TYPE_S64 ? (int64_t)a < (int64_t)b : a < b;
}

static uint64_t after_arrival(uint64_t state, uint64_t count, uint32_t bytes, bool drops)
{
    uint64_t parity = state >> PHASE_PARITY_SHIFT, due = (state - count) & PHASE_COUNT_MASK;
    uint64_t expected = ((state >> PHASE_EXPECTED_SHIFT) - (drops ? count : 0)) & PHASE_COUNT_MASK;
    uint64_t bytes_due =
        ((state >> PHASE_BYTES_SHIFT) + bytes) % (1U << (PHASE_PARITY_SHIFT - PHASE_BYTES_SHIFT));
    if (!due && !bytes_due) {
        parity ^= 1;
        due = expected;
    }
    return due | expected << PHASE_EXPECTED_SHIFT | bytes_due << PHASE_BYTES_SHIFT |
           parity << PHASE_PARITY_SHIFT;
}

uint64_t atomic_result(const memory_details *m, ptx_space space, uint64_t old, uint64_t b,
                       uint64_t c)
{
    b &= UINT64_MAX >> (64 - 8 * m->element_bytes);
    if (m->type & (TYPE_F16 | TYPE_BF16 | TYPES_PAIR))
        return on_small_floats(m, old, b);
    switch (m->operation) {
    case ATOMIC_ADD:
        return sum(m->type, space, (float_bits){old}, (float_bits){b});
    case ATOMIC_MIN:
        return is_less(m->type, b, old) ? b : old;
    case ATOMIC_MAX:
        return is_less(m->type, old, b) ? b : old;
    case ATOMIC_INC:
        return old >= b ? 0 : old + 1;
    case ATOMIC_DEC:
        return old == 0 || old > b ? b : old - 1;
    case ATOMIC_AND:
        return old & b;
    case ATOMIC_OR:
        return old | b;
    case ATOMIC_XOR:
        return old ^ b;
    case ATOMIC_ARRIVE:
    case ATOMIC_ARRIVE_AND_DROP:
        return after_arrival(old, b, (uint32_t)c, m->operation == ATOMIC_ARRIVE_AND_DROP);
    case ATOMIC_TEST_PHASE:
        return old;
    case ATOMIC_EXCH:
        return b;
    default:
        return old == b ? c : old;
    }
}

void atomic_apply(const memory_details *m, ptx_space space, uint8_t *cell, uint64_t operand)
{
    uint64_t bits = 0;
    if (m->element_bytes == sizeof(uint32_t)) { // The commonest, which then needs no calls.
        uint32_t *word = (uint32_t *)(void *)cell;
        *word = m->operation == ATOMIC_ADD && m->type & TYPES_INT32
                    ? *word + (uint32_t)operand
                    : (uint32_t)atomic_result(m, space, *word, operand, operand);
        return;
    }
    memcpy(&bits, cell, m->element_bytes);
    bits = atomic_result(m, space, bits, operand, operand);
    memcpy(cell, &bits, m->element_bytes);
}
