/** @file calibrate.h
 *  @brief What the microbenchmarks share. Each prints one section of a card file. */
#pragma once
#include <math.h>
#include <stdio.h>

#include <algorithm>
#include <iterator>

#include "cuda_check.h"

/** The card, and room to work in. */
struct bench_card {
    cudaDeviceProp properties;
    double clock_ghz;
    double step_cycles; /**< Of working out an address, which a chase must not count. */
    unsigned *memory;   /**< ::MEMORY_BYTES on the device, far more than any cache holds. */
    long long *cycles;  /**< Pinned. A kernel that times itself leaves the answer here. */
};

constexpr size_t MEMORY_BYTES = 1 << 30;
constexpr int WARP = 32, SECTOR_WORDS = 8, LINE_WORDS = 32, SCHEDULERS = 4;

/** @return See bench_card::step_cycles. */
double measure_arithmetic(const bench_card &card);
void measure_processor_memory(const bench_card &card);
void measure_global_memory(const bench_card &card);
void measure_atomics(const bench_card &card);
void measure_scheduling(const bench_card &card);

/** Starts the section of the microbenchmark @p name. @p method says what it does. */
inline void section(const char *name, const char *method)
{
    printf("\n# %s\n[%s]\n", method, name);
}

inline void put(const char *key, double value)
{
    printf("%s = %.4g\n", key, value);
}

template <class Measure> double median_of(Measure measure)
{
    double values[15];
    measure();
    for (double &value : values)
        value = measure();
    std::sort(std::begin(values), std::end(values));
    return values[std::size(values) / 2];
}

/** @return The time between two events around @p work. */
template <class Work> double event_ns(Work work)
{
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    double ns = median_of([&] {
        float ms;
        CUDA_CHECK(cudaEventRecord(start));
        work();
        CUDA_CHECK(cudaEventRecord(stop));
        CUDA_CHECK(cudaEventSynchronize(stop));
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
        return 1e6 * ms;
    });
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return ns;
}

/** @return What one more unit adds to `work(count)`, so that no fixed cost is in it. */
template <class Work> double ns_for_each(int count, Work work)
{
    return (event_ns([&] { work(2 * count); }) - event_ns([&] { work(count); })) / count;
}

/** As ns_for_each(), for a kernel that times itself with a ::stopwatch. */
template <class Work> double cycles_for_each(const bench_card &card, int count, Work work)
{
    auto cycles = [&](int rounds) {
        return median_of([&] {
            work(rounds);
            CUDA_CHECK(cudaDeviceSynchronize());
            CUDA_CHECK(cudaGetLastError());
            return (double)*card.cycles;
        });
    };
    return (cycles(2 * count) - cycles(count)) / count;
}

/** @return The size at which @p cost, which grows with it, is half-way between those at the ends.
 */
template <class Cost> double half_way(double least, double most, Cost cost)
{
    double middle = (cost(least) + cost(most)) / 2;
    for (int step = 0; step < 10; step++)
        (cost((least + most) / 2) < middle ? least : most) = (least + most) / 2;
    return (least + most) / 2;
}

/** Times a block from here to the end of the scope. */
struct stopwatch {
    long long *cycles, start;
    __device__ explicit stopwatch(long long *to) : cycles(to)
    {
        __syncthreads();
        start = clock64();
    }
    __device__ ~stopwatch()
    {
        __syncthreads();
        if (threadIdx.x == 0)
            *cycles = clock64() - start;
    }
};

/** Makes the compiler work out @p value, by a store that hardly ever happens. */
template <class T> __device__ void keep(T value, void *somewhere)
{
    if (value == (T)0x5eed5eed)
        *(T *)somewhere = value;
}

__device__ inline unsigned scramble(unsigned x)
{
    x = (x ^ x >> 15) * 0x2c1b3c6d;
    x = (x ^ x >> 12) * 0x297a2d39;
    return x ^ x >> 15;
}

__device__ inline unsigned thread_in_grid()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

/** @return How many blocks of 256 threads fill the card exactly. */
inline int full_grid(const bench_card &card)
{
    return card.properties.multiProcessorCount * card.properties.maxThreadsPerMultiProcessor / 256;
}
