/** @file queued.h
 *  @brief The two exercises that are handed work which somebody else wrote. */
#pragma once
#include <cuda_runtime_api.h>

#include "c_linkage.h"

enum { MAX_RUN_COUNT = 31 };

/** Puts some work in @p stream, and does not wait for it. */
typedef void Job(cudaStream_t stream);

/** Runs the job once untimed, and then @p run_count times: an odd number, up to ::MAX_RUN_COUNT.
 *  @return The median of those runs' times, in milliseconds. */
C_LINKAGE float median_ms(Job *queue_job, cudaStream_t stream, int run_count);

/** Launches, in @p stream, a kernel that fills @p d_next from @p d_now. */
typedef void Step(float *d_next, const float *d_now, int n, cudaStream_t stream);

/** Takes @p step_count steps from @p d_heat, leaves the result there, and waits for it.
 *  @p d_spare has @p n floats too, and n is at least 1. */
C_LINKAGE void spread_heat(Step *queue_step, float *d_heat, float *d_spare, int step_count, int n);
