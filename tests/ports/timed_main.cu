/* Runs a port's main again and again on a card, and prints to stderr the median times in µs.
 * Link it with --wrap for main, cudaMalloc and cudaFree.
 *
 * A port's predicted time leaves out starting CUDA, and the C library's reading and printing. So
 * the work is timed from the first cudaMalloc to the last cudaFree. */
#include <algorithm>
#include <chrono>
#include <cstdio>

enum { WARM_UP_RUNS = 2, RUNS = 11 };
enum { WORK, ALLOCATING, WHOLE, FIGURES };

extern "C" int __real_main(int argc, char **argv);
extern "C" cudaError_t __real_cudaMalloc(void **pointer, size_t size_bytes);
extern "C" cudaError_t __real_cudaFree(void *pointer);

static double first_us, last_us, allocating_us;

static double now_us()
{
    auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::micro>(now).count();
}

template <class Call> static cudaError_t timed(Call call)
{
    double start_us = now_us();
    cudaError_t status = call();
    last_us = now_us();
    first_us = first_us ? first_us : start_us;
    allocating_us += last_us - start_us;
    return status;
}

extern "C" cudaError_t __wrap_cudaMalloc(void **pointer, size_t size_bytes)
{
    return timed([=] { return __real_cudaMalloc(pointer, size_bytes); });
}

extern "C" cudaError_t __wrap_cudaFree(void *pointer)
{
    return timed([=] { return __real_cudaFree(pointer); });
}

extern "C" int __wrap_main(int argc, char **argv)
{
    double times[FIGURES][RUNS];
    for (int run = -WARM_UP_RUNS; run < RUNS; run++) {
        first_us = allocating_us = 0;
        double start_us = now_us();
        if (__real_main(argc, argv) != 0)
            return 1;
        int slot = std::max(run, 0);
        times[WHOLE][slot] = now_us() - start_us;
        times[WORK][slot] = last_us - first_us;
        times[ALLOCATING][slot] = allocating_us;
    }
    for (double *each : times) {
        std::sort(each, each + RUNS);
        fprintf(stderr, "%.1f ", each[RUNS / 2]);
    }
    return 0;
}
