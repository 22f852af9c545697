/** @file claims.h
 *  @brief Global memory during a trial: who has used each part of it, and what it held before. */
#pragma once
#include <pthread.h>
#include <stdatomic.h>

#include "sim/exec/claim.h"
#include "sim/exec/observer.h"

/** What all workers share. Start from `{0}`; it serves one trial after another. */
typedef struct {
    _Atomic(struct claimed_buffer *) *buffers; /**< By allocation::number. */
    size_t buffer_count;
    bool is_shared; /**< There is more than one worker. */
    bool
        writes_anywhere; /**< Otherwise only in variables, and in the buffers that it began with. */
    atomic_bool lock;    /**< For the rest. */
    uint8_t **mappings;
    size_t mapping_count, used_bytes;
} claims;

/** One worker's part in that. */
typedef struct {
    claims *all;
    claimant block;
    uint32_t limit;       /**< Of its numbers. */
    uint32_t thread_step; /**< 0 if the threads of a block need not be told apart. */
    bool has_claimed;     /**< Since the block last met. */
    uint8_t *spare, *spare_end;
} claimer;

void claims_begin(claims *all, const launch_request *r, unsigned worker_count);
/** Puts back all that was written, with its marks. */
void claims_undo(const claims *all);
void claims_end(claims *all);
/** Gives up the memory that it keeps between trials. */
void claims_release(claims *all);

claimer claimer_make(claims *all, const launch *l, unsigned number, unsigned worker_count,
                     bool tells_threads_apart);
/** Notes that the threads of its block have met. @return False if it has run out of numbers. */
bool claimer_meet(claimer *c, bool is_new_block);
/** The slow part of claimer_take(). */
bool claimer_take_slowly(claimer *c, const memory_access *a);

/** Comes before every access to an allocation. @return Whether that may be made. */
static inline bool claimer_take(claimer *c, const memory_access *a)
{
    const allocation *buffer = a->allocation;
    bool is_only_read =
        a->op->kind == OP_LOAD && buffer->kind <= ALLOCATION_PINNED && !buffer->is_variable &&
        !c->all->writes_anywhere &&
        !atomic_load_explicit(&c->all->buffers[buffer->number], memory_order_relaxed);
    return is_only_read || claimer_take_slowly(c, a);
}
