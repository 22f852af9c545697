/** @file cuda_check.h
 *  @brief Stops a program at the first CUDA call that fails, and says which. */
#pragma once
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

/** Wrap every runtime call in this. A launch returns nothing, so follow it with
 *  `CUDA_CHECK(cudaGetLastError())`. */
#define CUDA_CHECK(call) cuda_check((call), #call, __FILE__, __LINE__)

/** The working half of CUDA_CHECK(). */
static inline void cuda_check(cudaError_t status, const char *call, const char *file, int line)
{
    if (status == cudaSuccess)
        return;
    fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, call, cudaGetErrorString(status));
    exit(EXIT_FAILURE);
}
