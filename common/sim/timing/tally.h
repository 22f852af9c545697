/** @file tally.h
 *  @brief What is gathered while a launch runs.
 *
 *  Each figure is a sum of integers, belongs to one block, or is sorted before use. So nothing
 *  depends on the order in which blocks ran. */
#pragma once
#include <stdatomic.h>

#include "sim/exec/observer.h"
#include "sim/timing/assembler.h"
#include "sim/timing/cache.h"
#include "sim/timing/pipeline.h"

/** One line in so many is followed through L2, in a cache as many times smaller. */
enum { L2_SAMPLING_SHIFT = 5, L2_SAMPLING = 1 << L2_SAMPLING_SHIFT };
static inline bool line_is_sampled(uint64_t key)
{
    return key >> (64 - L2_SAMPLING_SHIFT) == 0;
}

/** In touch::order for L1, the processor is above the wave, the batch, the warp, the request and
 * the line. */
enum { L1_PROCESSOR_SHIFT = 12 + 14 + 12 + 3 + 7 };
enum { L1_BATCH = 8 };
enum { SCHEDULERS = 4, ATOMIC_WAVES = 256, ATOMIC_BUCKETS = 2048 };

/** What one instruction did in a launch. All before #space are sums of 64 bits: see parts.c. */
typedef struct {
    int64_t run_step, lane_step; /**< How many more warps and lanes ran it than the one before. */
    uint64_t request_count;
    uint64_t atomic_passes;  /**< Each for a sector, and at most one lane for a word. */
    uint64_t host_bytes;     /**< Of pinned memory. */
    uint64_t faulting_count; /**< Requests for managed memory that was not on the card. */

    /* These are of the blocks that are sampled. */
    uint64_t sampled_count, lane_count, line_count, sector_count, used_bytes;
    uint64_t pass_count, least_pass_count; /**< Through the banks. */
    uint64_t rival_count;                  /**< For each lane, how many others have its address. */
    ptx_space space;

    /* The caches add these at the end. */
    uint64_t l1_request_count, l1_slow_count, l1_missed_lines, l1_missed_sectors;
    double far_lines, dram_lines, dram_ns, dram_bytes, dirtied_bytes;
} instruction_tally;

/** A warp's time by itself. The two parts are scaled once the launch's latencies are known. */
typedef struct {
    double near;  /**< Cycles, if every access took the least time. */
    double far;   /**< What is added if they take the usual time. */
    double slots; /**< Of its scheduler. */
} warp_clock;

/** A function as the card would run it. It is kept from launch to launch. */
typedef struct {
    const function *function;
    lowered_function lowered;
    pipeline *pipeline;
    warp_clock *clock_before; /**< For each instruction, and one more: of all those before it. */
    const char *assembler_said;
    thread_needs needs;
    instruction_tally *tallies; /**< Likewise one more. NULL unless this launch has run it. */
} timed_function;

/** A request's use of one line. */
typedef struct {
    uint64_t order; /**< In which the card would come to it. */
    uint64_t key;
    instruction_tally *by;
    uint32_t words;
    uint32_t round;  /**< L1: the same for requests that are in flight together. L2: the side. */
    uint16_t weight; /**< L2: how many it stands for. */
    bool writes, is_uncached, is_scattered, is_first;
} touch;

/** Its room is kept from launch to launch: fresh pages would cost as much as the sorting. */
typedef struct {
    touch *items;
    size_t count, capacity;
} touch_list;

/** @return The first of @p count more, which are not yet set. */
touch *touches_add(touch_list *list, size_t count);

/** Of a block, in cycles: its slowest warp's time, and the slots of every fourth warp. */
typedef struct {
    uint64_t near, far, slots[SCHEDULERS];
} block_time;

typedef struct {
    uint64_t position;
    block_time time;
} closed_block;

/** How often each slice of L2, and each sector of floats, is wanted by blocks that run together. */
typedef struct {
    uint32_t slices[ATOMIC_BUCKETS], sectors[ATOMIC_BUCKETS];
} atomic_load;

typedef struct {
    pool memory; /**< Owns #functions. */
    timed_function **functions;
    size_t function_count;
    atomic_bool lock; /**< During a trial. */
} function_store;

typedef struct {
    function_store *store;
    timed_function *kernel, *current;
    timed_function **functions; /**< That have run. */
    size_t function_count;
    uint64_t processor_count, resident_blocks; /**< The second for each of the first. */
    uint64_t sample_stride; /**< Processors that are multiples of it are sampled. */
    uint64_t touch_limit;   /**< For each block. */
    side_table running;     /**< By block::number. */
    block_time *blocks;     /**< By position; in a vast grid, several to each. */
    size_t block_count;
    touch_list l1, l2, spare; /**< The last is for sorting. */
    atomic_load *atomics[ATOMIC_WAVES];
    double dram_bytes, write_back_ns; /**< L2 adds these at the end. */
    /** It is that of one thread in a trial. Its functions are then copies, and it lists its blocks.
     */
    bool is_part;
    closed_block *closed;
    size_t closed_count;
} tally;

/** A block that has started. */
typedef struct {
    uint64_t position;
    uint32_t all_warps;
    bool is_sampled;
    uint64_t touch_count; /**< For L2. */
    struct running_warp {
        warp_clock clock, at_last_round;
        uint32_t request_count, touch_count; /**< For L1. */
        uint32_t batch, in_batch;            /**< Of requests that it makes with no wait between. */
    } warps[];
} running_block;

/** @return What is known of @p f, which is worked out the first time. */
timed_function *store_function(function_store *store, const function *f,
                               const timed_function *kernel);

void tally_begin(tally *t, const launch *l, uint64_t resident_blocks);
void tally_block(tally *t, const block *b);
void tally_stretch(tally *t, const stretch *s);
void tally_barrier(tally *t, const block *b, uint32_t waiting_warps);
void tally_access(tally *t, const memory_access *a);
/** Closes the blocks that ran last. */
void tally_end(tally *t);
void tally_clear(tally *t);
void tally_destroy(tally *t);

/** For ::observer. The state of each is a ::tally, or begins with one. */
void tally_split(void *part, void *whole);
void tally_merge(void *whole, void *part);
void tally_add_block(tally *t, const closed_block *b);

timed_function *tally_switch_part(tally *t, const function *f);
timed_function *tally_switch(tally *t, const function *f);
static inline timed_function *tally_function(tally *t, const function *f)
{
    return t->current->function == f ? t->current : tally_switch(t, f);
}
