/** @file finite.h
 *  @brief Tells NaNs and infinities from numbers, by their bits. */
#pragma once
#ifdef __AVX__
#include <immintrin.h>
#endif

#include "sim/opcodes/step.h"
#include "sim/ptx/types.h"

/** @return The bits of infinity, for a scalar type of float. */
static inline uint64_t float_infinity(ptx_type type)
{
    return type == TYPE_F64   ? 0x7ff0000000000000
           : type == TYPE_F32 ? 0x7f800000
           : type == TYPE_F16 ? 0x7c00
                              : 0x7f80;
}

/** @return @p bits without the sign, or anything above it. A NaN's exceed float_infinity(). */
static inline uint64_t float_magnitude(uint64_t bits, ptx_type type)
{
    return bits & (type == TYPE_F64 ? INT64_MAX : type == TYPE_F32 ? INT32_MAX : INT16_MAX);
}

static inline bool float_is_finite(uint64_t bits, ptx_type type)
{
    return float_magnitude(bits, type) < float_infinity(type);
}

static inline bool float_is_nan(uint64_t bits, ptx_type type)
{
    return float_magnitude(bits, type) > float_infinity(type);
}

/** @return The lanes whose floats, without their signs, are at least the bits @p least. */
static inline lane_mask lanes_at_least(const lanes *values, ptx_type type, uint64_t least)
{
    lane_mask found = 0;
    uint32_t mask = (uint32_t)float_magnitude(UINT32_MAX, type);
    if (type == TYPE_F64) {
        for (int lane = 0; lane < WARP_SIZE; lane++)
            found |= lane_bit[lane] & -(uint32_t)((values->u64[lane] & INT64_MAX) >= least);
    } else {
        for (int lane = 0; lane < WARP_SIZE; lane++)
            found |= lane_bit[lane] & -(uint32_t)((values->u32[lane] & mask) >= (uint32_t)least);
    }
    return found;
}

/** A quick test that follows every operation on floats. It may say no although they are. */
static inline bool lanes_are_surely_finite(const lanes *values, ptx_type type)
{
#ifdef __AVX__
    // A sum is finite only if all its terms are, and only then is it 0 less itself.
    if (type == TYPE_F32) {
        const float *v = values->f32;
        __m256 sum = (_mm256_loadu_ps(v) + _mm256_loadu_ps(v + 8)) +
                     (_mm256_loadu_ps(v + 16) + _mm256_loadu_ps(v + 24));
        __m256i rest = (__m256i)_mm256_sub_ps(sum, sum);
        return _mm256_testz_si256(rest, rest);
    }
    if (type == TYPE_F64) {
        __m256d sum = _mm256_loadu_pd(values->f64);
        for (int lane = 4; lane < WARP_SIZE; lane += 4)
            sum += _mm256_loadu_pd(values->f64 + lane);
        __m256i rest = (__m256i)_mm256_sub_pd(sum, sum);
        return _mm256_testz_si256(rest, rest);
    }
#endif
    return type != TYPE_NONE && !lanes_at_least(values, type, float_infinity(type));
}

/** @return A step for the opcode of that name which stops, having written nothing, unless the
 *          result is surely finite; or NULL. */
step_function *finite_step_for(const char *name, ptx_type type);
