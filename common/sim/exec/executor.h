/** @file executor.h
 *  @brief What the files of the executor call in each other. */
#pragma once
#include "sim/exec/observer.h"

static inline const observers *observers_of(const warp *w)
{
    return w->block->launch->request.observers;
}

/** Tells the observers of a fault, and ends the launch unless @p outcome is ::OUTCOME_COMPLETE. */
void raise_fault(fault what, launch_outcome outcome);

launch *launch_create(const launch_request *request);
void launch_destroy(launch *l);
/** Runs the block that has that turn, for a worker. @return Whether the trial can go on. */
bool launch_run_block(launch *l, uint64_t turn);

/** @return A frame for those lanes, with its locals never written. */
frame *frame_open(const warp *w, function *code, frame *caller, const op *call, lane_mask active);
void frames_destroy(launch *l);
void path_call(warp *w, path *p);
void path_return(warp *w, path *p);
void path_exit(warp *w, path *p);

static inline void path_advance(path *p)
{
    p->state = PATH_READY;
    p->rank = p->next->rank;
    p->next++;
}

/** Gives each warp that can run a turn. @return Whether any of them yielded. */
bool warps_run(block *b);
/** Computes the values that are op::is_fixed, in a new frame. */
void frame_fix_values(const warp *w, frame *f);
void special_run(const warp *w, const frame *f, const op *o, lane_mask active, lanes *out);

/** Tells the observers of the lanes in which the ::hazard of an opcode has come true, if any. */
void hazard_check(const warp *w, frame *f, const op *o, lane_mask active, const lanes *result);

/** Sets launch::shared_windows and launch::shared_bytes. */
void shared_windows_lay_out(launch *l);
void texture_run(warp *w, frame *f, const op *o, lane_mask active);
void access_run(warp *w, frame *f, const op *o, lane_mask active);

/** Reads memory, unobserved. @return False after raising a fault. */
bool access_peek(calling_thread t, uint64_t address, void *out, size_t size_bytes);
/** Likewise, it writes. */
bool access_poke(calling_thread t, uint64_t address, const void *from, size_t size_bytes);
uint64_t atomic_result(const memory_details *m, ptx_space space, uint64_t old, uint64_t b,
                       uint64_t c);

/** @return Whether an atomic only combines one value with memory, and tells its thread nothing. */
static inline bool atomic_is_plain_update(const op *o)
{
    return o->memory.drops_result && o->in_count == 2 && o->memory.operation <= ATOMIC_EXCH;
}
/** Carries out one lane of such an atomic. */
void atomic_apply(const memory_details *m, ptx_space space, uint8_t *cell, uint64_t operand);

void matrix_run(const warp *w, const frame *f, const op *o, lane_mask active);

/** Completes the collectives whose lanes have all come. @return Whether any did. */
bool collectives_complete(warp *w);
/** Reports a collective that can never complete, and runs it with the lanes that are there. */
void collectives_force(warp *w);
/** Lets threads past the barriers that are complete. @return Whether any was. */
bool barriers_release(block *b);
/** Arrives at the cluster's barrier, or looks at it. @return Whether the lanes may go on. */
bool cluster_barrier_passes(warp *w, barrier_mode mode, lane_mask active);

/** @return Whether the driver, and not the program, defines a function of that name. */
bool builtin_named(const char *name);
builtin_function builtin_malloc, builtin_free;
/** Runs the call at which @p p stands, of a function that has no body. */
void builtin_call(warp *w, const path *p, const ptx_function *callee);

/** Appends the string at @p address. @return False after raising a fault. */
bool device_string(calling_thread t, uint64_t address, size_t limit, text *out);
/** Appends what printf prints for the format and the packed arguments at those addresses.
 *  @return How many arguments it used. */
int device_printf(calling_thread t, uint64_t format, uint64_t arguments, text *out);
