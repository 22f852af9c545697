/** @file device.h
 *  @brief The simulated GPU: all that a program has made or set on it. Not thread-safe. */
#pragma once
#include <cuda_runtime_api.h>
#include <time.h>

#include "sim/checks/managed_reads.h"
#include "sim/checks/textures.h"
#include "sim/checks/writers/writers.h"
#include "sim/device/graph.h"
#include "sim/device/ledger.h"
#include "sim/device/memory_pool.h"
#include "sim/timeline/timeline.h"

/** Nodes of a graph that is being captured, with the data for edges from them. */
typedef struct {
    cudaGraphNode_t *nodes;
    cudaGraphEdgeData *data;
    size_t count;
} node_set;

typedef struct stream {
    stream_clock clock; /**< Its own work, and all that came before that. */
    stream_work latest;
    unsigned track, flags;
    int priority;
    bool is_per_thread, is_destroyed;
    struct capture *capture;
    node_set last_nodes; /**< In that capture: what its next node follows. */
    cudaLaunchAttributeValue attributes[cudaLaunchAttributeMemSyncDomain + 1];
} stream;

typedef struct {
    stream_clock clock; /**< Its stream's history when it was recorded. */
    double time_ns;     /**< When the card would get there. While pending: of the call. */
    unsigned flags;
    host_stack *recorded_by;
    bool is_recorded, is_pending, is_destroyed;
    uint64_t capture_id; /**< If it was last recorded in a capture, or else 0. */
    node_set nodes;      /**< Then these take the place of its clock. */
} event;

/** The unfinished work of a track, oldest first. */
typedef struct {
    struct task *first, *last;
} task_queue;

/** By `cudaGraphMemAttributeType`, but for what is alive. */
typedef struct {
    uint64_t live_bytes, attributes[cudaGraphMemAttrReservedMemHigh + 1];
} graph_memory_use;

/** What a test driver has asked for, through warpup_sim.h. */
typedef struct {
    bool fails_kernels;
    block_overlap overlap;
    int span_count;
    uint64_t serial_before_span;
    double span_start_ns;
} driver_requests;

/** A launching line when it was last examined for being stuck. See launch_limit.h. */
typedef struct {
    const host_stack *by;
    uint64_t hash, fetched_bytes;
} examined_loop;

/** A card may say "not ready" of any work that the host has not waited for. The simulator does so
 *  this often, so that a program which does not heed it is found out. */
enum { NOT_READY_ANSWERS = 3 };

typedef struct {
    /* These pass from a device to the one that replaces it. */
    heap *heap; /**< With the modules' variables, and the records that explain stale pointers. */
    ledger ledger;
    timeline *timeline; /**< NULL unless times are predicted. */
    driver_requests driver;
    memory_pools pools;
    uint64_t reset_count;
    const observer *scheduler; /**< Sets aside the kernels that wait. */

    struct trials *trials; /**< NULL if there are to be none. */
    observers observers;
    order *order; /**< The state of one of them, as are the next three. */
    costs *costs;
    timing *timing;               /**< NULL unless times are predicted. */
    work *work;                   /**< NULL outside a span. */
    managed_reads *managed_reads; /**< Likewise. */
    stale_fetches *stale_fetches; /**< NULL until a texture is made. */
    writers *writers;             /**< NULL unless an element is watched. */
    struct tracer *tracer;        /**< NULL unless a trace is recorded. */
    texture_table textures;
    side_table reported_leaks;
    examined_loop examined;

    stream legacy, **streams;
    event *events;
    size_t stream_count, event_count;
    /** The work that the host has waited for, that of blocking streams, kernels, and all. */
    stream_clock host_clock, blocking_clock, kernel_clock, device_clock;
    /** Of pageable memory. Only their last part can still be under way, and NVIDIA's samples count
     *  on an allocation to outlast that. */
    stream_clock large_uploads;
    stream_clock queried[NOT_READY_ANSWERS]; /**< What was "not ready" once, twice and so on. */
    uint64_t work_count, launch_count;
    task_queue queues[TRACKS];
    size_t queued_count;
    struct task *running, *host_task;
    unsigned slow_function_count;
    bool has_pending_events;

    handle_table graph_handles;
    struct capture *captures;
    uint64_t capture_count, branch_count;
    stream recorder;     /**< Work for this stream does not run: */
    operation *recorded; /**< it is left here, for a node that is built by hand. */
    graph_memory_use graph_memory;

    text output;                 /**< What kernels printed that has yet to appear. */
    host_stack *printing_launch; /**< The first of those kernels. */

    cudaError_t error; /**< Of the kernel that faulted. Later calls fail with it. */
    size_t limits[cudaLimitPersistingL2CacheSize + 1];
    size_t grown_stack_bytes; /**< The most that a kernel has needed without recursion. */
    unsigned flags;
    enum cudaFuncCache cache_preference;
    bool has_printed;
    side_table library_objects;      /**< What the handles of cuBLAS and cuRAND stand for. */
    struct finding *library_refusal; /**< The latest, until the program asks about its status. */
    struct fills *fills;
    side_table advice; /**< For managed memory. */
} device;

device *device_create(heap *memory, const observer *scheduler);
/** Destroys @p old, with its allocations, streams, events and settings. @return A new device. */
device *device_replace(device *old, host_stack *by);
/** Predicts times from now on. No work may be under way. */
void device_start_predicting(device *d);
/** What kernels do is counted only from when something will read the counts. */
void device_start_counting(device *d);
void device_free(device *d, allocation *a, host_stack *by);
void device_span_begin(device *d, const char *name);
void device_span_end(device *d);

void node_set_free(node_set *set);
/** @return The track that a graph's branches have left unused for longest. */
unsigned device_branch_track(device *d);
/** @return All that the stream's next piece of work would follow. */
const stream_clock *stream_history(const device *d, stream *s);
void stream_follow(device *d, stream *s, const stream_clock *clock);

/** The host has learnt that all in @p clock is done. */
void device_host_knows(device *d, const stream_clock *clock);
/** It has learnt so by waiting, so what kernels printed appears. See stream_wait(). */
void device_wait_for(device *d, const stream_clock *clock);
bool device_has_waited_for(const device *d, const stream_clock *clock);
/** Reports work that neither the host nor the default stream has waited for. */
void device_report_unsynchronised(device *d);
void device_print_output(device *d);
void device_report_lost_output(const device *d);
