/** @file executor.h
 *  @brief What the files of the executor call in each other. */
#pragma once
#include "sim/exec/observer.h"

/** The most observers that a launch can have. */
enum { MAX_OBSERVERS = 8 };

/** The running launch's hooks. Each event's are packed at the front, and end with NULL. */
extern observer hooks[MAX_OBSERVERS + 1];

/** Calls each observer that wants @p event. */
#define NOTIFY(event, ...)                                  \
    for (const observer *each = hooks; each->event; each++) \
    each->event(__VA_ARGS__)

/** Tells the observers of a fault, and ends the launch unless @p outcome is ::OUTCOME_COMPLETE. */
void raise_fault(fault what, launch_outcome outcome);

/** @return A frame for those lanes, with its locals never written. */
frame *frame_open(function *code, frame *caller, const op *call, lane_mask active);
/** Takes lanes out of a frame, which is put by for reuse when none is left. */
void frame_leave(frame *f, lane_mask leaving);
/** Releases the frames that were put by. */
void frames_release_spares(void);
/** Runs the call at which @p p stands. */
void path_call(warp *w, path *p);
/** Returns from the call that @p p is in. */
void path_return(warp *w, path *p);
/** Ends the threads of @p p. */
void path_exit(warp *w, path *p);
/** Lets @p p go on after the op at which it stands. */
void path_advance(path *p);

/** Runs a warp until it ends, waits at a barrier, or should give others a turn.
 *  @return Whether it is the last of these. */
bool warp_run(warp *w);
/** Reads a special register. */
void special_run(const warp *w, const frame *f, const op *o, lane_mask active, lanes *out);

/** Runs a load, store or atomic. */
void access_run(warp *w, frame *f, const op *o, lane_mask active);
/** Reads memory for one lane, unobserved. @return False after raising a fault. */
bool access_peek(const warp *w, const path *p, unsigned lane, uint64_t address, void *out,
                 size_t size_bytes);
/** @return What an atomic leaves in memory that held @p old. */
uint64_t atomic_result(const memory_details *m, ptx_space space, uint64_t old, uint64_t b,
                       uint64_t c);

/** Completes the collectives whose lanes have all come. @return Whether any did. */
bool collectives_complete(warp *w);
/** Reports a collective that can never complete, and runs it with the lanes that are there. */
void collectives_force(warp *w);
/** Lets threads past the barriers that are complete. @return Whether any was. */
bool barriers_release(block *b);
