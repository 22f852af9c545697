/** @file steps.h
 *  @brief A function's ops as chains of steps, which is the quick way to run them.
 *
 *  A chain stops at an op that needs care, or in which something out of the ordinary turns up. The
 *  caller then runs that op in full, and takes up the chain at the next. No observer sees the ops
 *  in a chain one by one, so a traced frame does without. */
#pragma once
#include "sim/exec/observer.h"

/** So many accesses of a stretch can each hand their layout on to a later one. */
enum { KEPT_ACCESSES = 4 };

typedef struct kept_access {
    memory_access access; /**< Its op is NULL if nothing can be learnt from it. */
    byte_range window;    /**< Within its memory. */
} kept_access;

typedef struct stepping {
    launch *launch;
    warp *warp;
    frame *frame;
    lane_mask active;
    bool has_run_op; /**< The chain has stopped after the op of its last step, and not before. */
} stepping;

/** What the step of an access has in place of inputs. */
enum {
    ACCESS_KEPT,     /**< Which of launch::kept_accesses it uses. */
    ACCESS_DISTANCE, /**< If not 0: so many ops back, one had its addresses but for a constant. */
};

/** Sets op::steps, unless that has been done. */
void steps_prepare(function *f);
step_function *access_step_for(const op *o);
/** @return NULL if it has none. */
step_function *special_step_for(const op *o);

/** @return Where a frame has room for one more register. */
static inline uint32_t spare_register(const function *f)
{
    return (uint32_t)f->register_bytes;
}

static inline op_step step_of_opcode(const op *o, uint32_t out)
{
    return (op_step){o->compute.run, out,
                     .in = {o->in[0].offset, o->in[1].offset, o->in[2].offset, o->in[3].offset}};
}
