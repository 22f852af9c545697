/* The commonest arithmetic on floats, joined with the test that follows it. While a result is
 * finite, the rules for NaNs do not matter. */
#include "sim/opcodes/finite.h"

#include <string.h>

#ifdef __FMA__
typedef float floats __attribute__((vector_size(32)));
typedef double doubles __attribute__((vector_size(32)));

#define VECTORS(type) (sizeof(type) * WARP_SIZE / sizeof(__m256))
#define INPUT(index, vector) ((const vector *)OPERAND(in[index]))[i]

#define IF_FINITE(name, type, vector, expression)                                      \
    static STEP(name)                                                                  \
    {                                                                                  \
        vector results[VECTORS(type)], sums[2];                                        \
        for (size_t i = 0; i < VECTORS(type); i++) {                                   \
            __attribute__((unused)) vector a = INPUT(0, vector), b = INPUT(1, vector), \
                                           c = INPUT(2, vector);                       \
            results[i] = expression;                                                   \
            sums[i % 2] = i < 2 ? results[i] : sums[i % 2] + results[i];               \
        }                                                                              \
        vector sum = sums[0] + sums[1], same = sum;                                    \
        __m256i rest = (__m256i)(sum - same);                                          \
        if (!_mm256_testz_si256(rest, rest))                                           \
            return s;                                                                  \
        vector *out = (vector *)OPERAND(out);                                          \
        for (size_t i = 0; i < VECTORS(type); i++)                                     \
            out[i] = results[i];                                                       \
        GO_ON;                                                                         \
    }

// clang-format off
IF_FINITE(add_f32, float, floats, a + b)
IF_FINITE(sub_f32, float, floats, a - b)
IF_FINITE(mul_f32, float, floats, a * b)
IF_FINITE(fma_f32, float, floats, _mm256_fmadd_ps(a, b, c))
IF_FINITE(add_f64, double, doubles, a + b)
IF_FINITE(sub_f64, double, doubles, a - b)
IF_FINITE(mul_f64, double, doubles, a * b)
IF_FINITE(fma_f64, double, doubles, _mm256_fmadd_pd(a, b, c))
// clang-format on
#endif

step_function *finite_step_for(const char *name, ptx_type type)
{
    static const struct {
        const char *name;
        step_function *f32, *f64;
    } rows[] = {
#ifdef __FMA__
        {"add", add_f32, add_f64},
        {"sub", sub_f32, sub_f64},
        {"mul", mul_f32, mul_f64},
        {"fma", fma_f32, fma_f64},
#endif
        {0}};
    size_t i = 0;
    while (rows[i].name && strcmp(rows[i].name, name) != 0)
        i++;
    return type == TYPE_F32 ? rows[i].f32 : type == TYPE_F64 ? rows[i].f64 : NULL;
}
