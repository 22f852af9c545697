/* The benchmark `product`: a square c, with as many elements as fit in the size. Its sums are
 * short, so that a product which fills a card with blocks is still quick to simulate. */
#include <math.h>

#include "bench/bench.h"
#include "harness/cublas_peer.h"
#include "matrices.h"
#include "product.h"

typedef struct {
    int side, k;
    float *a, *b, *c;
} bench_work;

/* A half holds every 64th exactly, so the tensor cores can be held to the same tolerance. */
static float random_element(uint64_t index)
{
    return roundf(bench_uniform(index, -64, 64)) / 64;
}

BENCH_PREPARE()
{
    w->side = (int)sqrt(n);
    w->k = (w->side + 7) / 8;
    int count = w->side * w->k;
    bench_describe(b, "%d x %d floats times %d x %d", w->side, w->k, w->k, w->side);
    BENCH_ARRAY(b, BENCH_INPUT, w->a, count);
    BENCH_ARRAY(b, BENCH_INPUT, w->b, count);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->c, (size_t)w->side * w->side);
    for (int i = 0; i < count; i++) {
        w->a[i] = random_element(i);
        w->b[i] = random_element(count + i);
    }
    multiply_on_cpu(bench_expect(b, w->c, 1e-4), w->a, w->b, w->side, w->side, w->k);
}

#define ARGUMENTS w->c, w->a, w->b, w->side, w->side, w->k

BENCH_VERSION(c, multiply_on_cpu(ARGUMENTS));
BENCH_VERSION(plain, multiply_plain(ARGUMENTS));
BENCH_VERSION(tiled, multiply_tiled(ARGUMENTS));
BENCH_VERSION(registers, multiply_in_registers(ARGUMENTS));
BENCH_VERSION(tensor_cores, multiply_on_tensor_cores(ARGUMENTS));
BENCH_VERSION(cublas, multiply_with_cublas(ARGUMENTS), .open = cublas_open, .close = cublas_close);
