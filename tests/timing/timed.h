// Timing, inputs and device memory for the benchmark programs.
#pragma once
#include <algorithm>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vector>

#ifndef RUNS
#define RUNS 1
#endif

static std::vector<const char *> wanted_prefixes;

// Limits timed() to the names that start with one of the arguments, if there are any.
inline void choose_cases(int argc, char **argv)
{
    wanted_prefixes.assign(argv + 1, argv + argc);
}

inline bool is_wanted(const char *name)
{
    for (const char *prefix : wanted_prefixes)
        if (strncmp(name, prefix, strlen(prefix)) == 0)
            return true;
    return wanted_prefixes.empty();
}

// Prints the median time of one launch between two events, in microseconds, after one launch to
// warm up. Prints -1 on an error.
template <class Launch> static void timed(const char *name, Launch launch)
{
    if (!is_wanted(name))
        return;
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    float ms[RUNS] = {};
    launch();
    cudaDeviceSynchronize(); // So that the first run starts as the others do.
    for (float &t : ms) {
        cudaEventRecord(start);
        launch();
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&t, start, stop);
    }
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    std::sort(ms, ms + RUNS);
    printf("%s\t%.1f\n", name, cudaGetLastError() == cudaSuccess ? 1000 * ms[RUNS / 2] : -1.0);
}

// Ends the program if a step of its setup failed.
inline void require(cudaError_t status, const char *what)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
        exit(1);
    }
}

__host__ __device__ inline unsigned mix(unsigned x)
{
    x = (x ^ x >> 16) * 0x7feb352d;
    x = (x ^ x >> 15) * 0x846ca68b;
    return x ^ x >> 16;
}

// A hash of x in [0, 1).
__host__ __device__ inline float unit(unsigned x)
{
    return (mix(x) >> 8) / 16777216.0f;
}

__device__ inline int thread_number()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}
__device__ inline int thread_count()
{
    return gridDim.x * blockDim.x;
}

inline void *allocate_until_exit(size_t size_bytes)
{
    void *d_memory;
    require(cudaMalloc(&d_memory, size_bytes), "cudaMalloc");
    // Constructed after the runtime has started, and so destroyed before it stops.
    static struct Owner {
        std::vector<void *> buffers;
        ~Owner()
        {
            for (void *d_buffer : buffers)
                cudaFree(d_buffer);
        }
    } owner;
    owner.buffers.push_back(d_memory);
    return d_memory;
}

// The functions below return device arrays that are freed at exit. None launches a kernel.

template <class T> T *zeros(size_t n)
{
    T *d_array = (T *)allocate_until_exit(n * sizeof(T));
    require(cudaMemset(d_array, 0, n * sizeof(T)), "cudaMemset");
    return d_array;
}

template <class T> T *upload(const std::vector<T> &values)
{
    size_t size_bytes = values.size() * sizeof(T);
    T *d_array = (T *)allocate_until_exit(size_bytes);
    require(cudaMemcpy(d_array, values.data(), size_bytes, cudaMemcpyHostToDevice), "cudaMemcpy");
    return d_array;
}

// Element i is value_at(i), computed on the host.
template <class T, class ValueAt> T *filled(size_t n, ValueAt value_at)
{
    std::vector<T> values(n);
    for (unsigned i = 0; i < n; i++)
        values[i] = value_at(i);
    return upload(values);
}

inline float *random_floats(size_t n, unsigned seed = 0)
{
    return filled<float>(n, [=](unsigned i) { return unit(i + mix(seed)); });
}

inline unsigned *random_words(size_t n, unsigned seed = 0)
{
    return filled<unsigned>(n, [=](unsigned i) { return mix(i + mix(seed)); });
}
