/** @file issue.h
 *  @brief How an entry point gives work to a stream, and how it waits.
 *
 *  Check the arguments, put them in a struct, and issue that:
 *
 *      static cudaError_t run_scale(const void *arguments)
 *      {
 *          const scaling *job = arguments;
 *          allocation *a = heap_find(gpu->heap, job->address); // It may have been freed.
 *          ...
 *          order_touch(gpu->order, a, offset, size_bytes, TOUCH_WRITE);
 *          return cudaSuccess;
 *      }
 *
 *      static const operation_type scale = {cudaGraphNodeTypeKernel, .run = run_scale};
 *      ...
 *          API_STREAM_CALL(handle);
 *          return stream_issue(s, &scale, api_name(), &job, sizeof job);
 *
 *  The work nearly always runs at once. It runs later if the stream is held up by a host function
 *  or by a kernel that waits for the host, and at each launch of the graph if the stream is being
 *  captured. So the struct holds values and addresses, never an ::allocation or a pointer to the
 *  caller's variables. While it runs, api_name() and api_caller() are those of the issuing call. */
#pragma once
#include "sim/device/operation.h"
#include "sim/runtime/api.h"

/** Copies @p arguments. @p what names the work in findings, and must live for ever.
 *  @return Why it was refused, or the result of operation_type::run if that was called at once. */
cudaError_t stream_issue(stream *s, const operation_type *type, const char *what,
                         const void *arguments, size_t size_bytes);

/** For an operation that is running: adds a grid, or a library's work, to the predicted times. */
void stream_spend_grid(const prediction *p, const nesting *n);
/** @return Whether the operation that is running belongs to a launch of a graph. */
bool stream_runs_node(void);
void stream_spend_library(library_work w);

/** The host waits for the stream, as a call must if it returns a result or has used pageable
 *  memory. It does nothing to a stream that is being captured. Other threads may run meanwhile. */
cudaError_t stream_wait(stream *s);
/** Likewise for all streams, as `cudaFree` does. */
cudaError_t streams_wait(void);

/** Lets all work finish, so that it can be counted. The program has still not waited for it. */
void streams_settle(void);

/** @return Whether its work goes into a graph. */
bool stream_is_recording(const stream *s);
/** @return Whether its next work would not run at once. */
bool stream_is_held_up(stream *s);
/** For a call that cannot be captured: refuses it if @p s is being, and spoils that capture. */
cudaError_t stream_refuse_capture(stream *s);
/** If the launch just issued became a node, gives that the launch's attributes. */
void stream_keep_attributes(const stream *s, const cudaLaunchConfig_t *config);
/** A launch that is refused spoils its stream's capture, if there is one. */
void stream_spoil_capture(stream *s);
/** For a call that takes effect at once, as `cudaMalloc` does: refuses it unless the mode of each
 *  capture allows that. */
cudaError_t captures_refuse_unsafe_call(void);
/** `cudaMallocAsync` and `cudaFreeAsync` in a stream that is recording. */
cudaError_t graph_memory_allocate(stream *s, void **pointer, size_t size_bytes);
cudaError_t graph_memory_free(stream *s, void *pointer);

extern const observer waiting_kernels; /**< For device_create(). */
/** As the process ends: lets the kernels that were set aside finish, or be found endless. */
void streams_end(void);
