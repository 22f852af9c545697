/* Shuttles of which about one in 100,000 turns round in a frame. The routes are too large to fetch,
 * so only the progress is compared here. The exercise's check compares both. */
#include "bench/bench.h"
#include "cuda_check.h"
#include "measuring.h"

typedef struct {
    float *progress, *speeds;
    int *d_routes;
} bench_work;

BENCH_PREPARE()
{
    BENCH_ARRAY(b, BENCH_INPUT, w->progress, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->speeds, n);
    for (int i = 0; i < n; i++) {
        w->progress[i] = bench_uniform(2L * i, 0, 1);
        w->speeds[i] = bench_uniform(2L * i + 1, 0, 2e-5f);
    }
    float *want = bench_expect(b, w->progress, 0);
    for (int i = 0; i < n; i++) {
        int route[STOP_COUNT] = {0};
        move_shuttles_on_cpu(&want[i], route, &w->speeds[i], 1);
    }
    size_t size_bytes = (size_t)n * STOP_COUNT * sizeof(int);
    w->d_routes = bench_device(b, size_bytes);
    CUDA_CHECK(cudaMemset(w->d_routes, 0, size_bytes));
    bench_set_bytes(b, 12.0 * n);
}

BENCH_VERSION(on_gpu, move_shuttles(w->progress, w->d_routes, w->speeds, n));
