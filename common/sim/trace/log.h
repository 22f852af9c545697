/** @file log.h
 *  @brief What the recorder remembers of a run: each block's events, and the copies between them.
 *
 *  It is all held in memory, in a form that is cheap to write. When it grows too large the oldest
 *  blocks are forgotten. What goes into the page is chosen only at the end: see choice.h. */
#pragma once
#include "sim/checks/order.h"
#include "sim/trace/writer_map.h"

/** Stands for the writer of bytes whose history was forgotten. */
#define FORGOTTEN_WRITER UINT32_MAX

/** An allocation, or a `__shared__` array of a kernel. Each block has its own copy of the latter.
 */
typedef struct {
    size_t number; /**< From 1. */
    size_t size_bytes;
    allocation record;   /**< A copy, as it may be freed. */
    writer_map writers;  /**< Of an allocation. */
    const kernel *owner; /**< Of a shared array, or else NULL. */
    const char *symbol;  /**< Its mangled name; NULL for the dynamic one. */
    size_t shared_offset;
    uint32_t remote_rank;  /**< Plus 1, if it belongs to another block of the cluster. */
    ptx_type type;         /**< As kernels have used it. */
    struct layout *layout; /**< Once it has been asked for: see names.h. */
    bool is_kept;
} trace_buffer;

typedef enum {
    EVENT_LOAD,
    EVENT_STORE,
    EVENT_ATOMIC,
    EVENT_SHUFFLE,  /**< Its offsets are the lanes that are read. */
    EVENT_VALUE,    /**< The last thing that a line computed. */
    EVENT_COMPARED, /**< One side of a comparison. */
    EVENT_STOP,     /**< A fault that is no access. */
    EVENT_RAN,      /**< A ::stretch. It comes after the events of its ops. */
    EVENT_BARRIER,  /**< Of the whole block. */
} event_kind;

/** What some lanes of a warp did. An access to a vector is one event for each element. */
typedef struct {
    const op *op; /**< That of a texel's load is gone: compare it, but do not follow it. */
    const site *site;
    event_id id;
    lane_mask active;
    uint16_t size_bytes; /**< With #data. */
    uint8_t kind, warp;
    uint8_t lane_bytes; /**< Of each value. */
    uint8_t part, part_count;
    bool has_offsets : 1, has_writers : 1, is_refused : 1, is_texel : 1;
    union {
        struct {
            uint32_t op_count, frame;
            lane_mask taking;
        };
        struct {
            uint32_t buffer;              /**< See trace_buffer::number; 0 for a wild address. */
            event_id writer;              /**< Of every lane, unless #has_writers. */
            int64_t first_offset, stride; /**< From lane 0, unless #has_offsets. */
        };
    };
    /** Whichever it has of: 32 values, 32 old values of an atomic, 32 offsets, 32 writers. */
    _Alignas(8) uint8_t data[];
} trace_event;

static inline size_t event_value_bytes(const trace_event *e)
{
    return (size_t)WARP_SIZE * e->lane_bytes * (e->kind == EVENT_ATOMIC ? 2 : 1);
}

static inline int64_t *event_offsets(const trace_event *e)
{
    return (int64_t *)(e->data + event_value_bytes(e));
}

static inline event_id *event_writers(const trace_event *e)
{
    return (event_id *)(event_offsets(e) + (e->has_offsets ? WARP_SIZE : 0));
}

static inline int64_t event_offset(const trace_event *e, unsigned lane)
{
    return e->has_offsets ? event_offsets(e)[lane] : e->first_offset + e->stride * lane;
}

static inline event_id event_writer(const trace_event *e, unsigned lane)
{
    return e->has_writers ? event_writers(e)[lane] : e->writer;
}

static inline bool event_is_access(const trace_event *e)
{
    return e->kind <= EVENT_ATOMIC;
}

/** A launch, copy or host function, as its stream saw it. */
typedef struct {
    stream_work work;
    uint64_t *after; /**< The numbers of the latest work of each track that it follows. */
    size_t after_count;
    uint64_t start_ns, end_ns; /**< As predicted. Both are 0 if it did not end. */
    bool is_kept;
} trace_work;

typedef struct {
    launch_request request; /**< With a copy of the arguments. */
    size_t work;            /**< Into trace_log::work. */
    event_id first, last;
    const launch *running;  /**< NULL once it has ended. */
    side_table open_blocks; /**< Of pointers to ::trace_block. */
    size_t block_bytes;     /**< What its last block took, and so the next one may. */
    size_t number;
    bool is_kept;
} trace_grid;

typedef struct {
    trace_grid *grid;
    uint64_t position;
    event_id first, last;
    uint8_t *bytes; /**< Its events, end to end. */
    size_t size_bytes, capacity_bytes;
    writer_map shared;
    bool is_open, has_values;
    bool is_skipped;          /**< Nothing of it is logged, as no page would show it. */
    bool is_cut;              /**< It ran so long that its first events were dropped. */
    struct warp_story *warps; /**< Once they have been asked for: see story.h. */
} trace_block;

#define FOR_EACH_EVENT(e, b)                            \
    for (trace_event * (e) = (trace_event *)(b)->bytes; \
         (uint8_t *)(e) < (b)->bytes + (b)->size_bytes; \
         (e) = (trace_event *)((uint8_t *)(e) + (e)->size_bytes))

/** One end of a ::trace_move. */
typedef struct {
    trace_buffer *buffer; /**< NULL for the host's own memory. */
    uint64_t offset;      /**< Or the host's address; 0 if there is no such end. */
} move_end;

/** Bytes that were copied, filled, or written by a library. */
typedef struct {
    event_id id;
    size_t work; /**< Into trace_log::work. */
    move_end to, from;
    size_t size_bytes;
    uint8_t *data;       /**< NULL if it is large, or unknown. */
    writer_run *writers; /**< Of the source at that time, or NULL. */
    size_t writer_count;
    size_t wanted_offset; /**< In the source: where a chain passes through it. */
    bool is_kept;
    bool is_brief; /**< Of its writers only that of #wanted_offset is kept, not ::EXPORTED_RUNS. */
} trace_move;

enum { EXPORTED_RUNS = 4096 };

/** The array whose first wrong element the trace is to explain. */
typedef struct {
    event_id move;       /**< That took it off the device, or 0 if none did. */
    int64_t offset;      /**< Of its start, in the source of that. */
    size_t wrong_offset; /**< From its start. */
    bool is_single;      /**< Host code moved the element, so its neighbours may be other ones. */
    uint64_t value;
    size_t value_bytes;
} trace_result;

/** Start from `{0}`. It lives until the process ends. */
typedef struct {
    trace_buffer **buffers;
    trace_work *work;
    trace_grid **grids;
    trace_block **blocks; /**< Oldest first. */
    trace_move *moves;
    size_t buffer_count, work_count, grid_count, block_count, move_count;
    event_id latest;
    size_t held_bytes, total_bytes;
    size_t started_block_count, forgotten_move_count;
    bool has_forgotten;
    trace_result result;
    bool ends_early; /**< The program was stopped once the trace had what it needs. */
    struct parsed_file *parsed_files; /**< These two are names.c's. */
    struct parsed_kernel *parsed_kernels;
    pool memory;
} trace_log;

/** Keeps only the buffers. No launch may be running. */
void log_forget_all(trace_log *log);
trace_block *log_open_block(trace_log *log, trace_grid *grid, uint64_t position);
void log_close_block(trace_log *log, trace_block *b);
/** @return A new event with room for the most data that one can have. Finish it with log_commit().
 */
trace_event *log_begin(trace_log *log, trace_block *b, event_kind kind, const warp *w, const op *o,
                       lane_mask active);
void log_commit(trace_log *log, trace_block *b, trace_event *e);
/** Takes the writers of the source, and a copy of @p data unless that is NULL or large. */
trace_move *log_add_move(trace_log *log, trace_move move, const uint8_t *data);
trace_move *log_find_move(const trace_log *log, event_id id);

/** @return Whether it is the first or the last of its grid, which stand for the rest. */
static inline bool block_is_sample(const trace_block *b)
{
    const uint32_t *size = b->grid->request.grid;
    return !b->position || b->position + 1 == (uint64_t)size[0] * size[1] * size[2];
}

static inline trace_buffer *log_buffer(const trace_log *log, const trace_event *e)
{
    return event_is_access(e) && e->buffer ? log->buffers[e->buffer - 1] : NULL;
}
