/** @file trial.h
 *  @brief Tries a launch the quick way: on several threads, and with a simpler test for races.
 *
 *  A trial stands only if no block has used what another wrote, none has waited, and nothing was to
 *  be reported. Each block has then done what it would have done in its turn. Otherwise the trial
 *  is abandoned and undone, and the launch runs from its start in the usual way. */
#pragma once
#include "sim/exec/claims.h"

/** What a device keeps from one trial to the next. */
typedef struct trials trials;

typedef struct {
    unsigned job_count; /**< Threads to use at most. */
    bool checks_races;  /**< Otherwise only blocks are kept apart, and not their threads. */
    bool is_logged;     /**< Each trial says on stderr what became of it. */
} trial_settings;

trials *trials_create(trial_settings settings);
/** Accepts NULL. */
void trials_destroy(trials *all);

/** Comes after observer::launch_begin. @return Whether all of @p l has been run. */
bool trial_run(trials *all, launch *l);
/** Learns how much work a kernel is, from a launch that has ended either way. */
void trials_note(trials *all, const launch *l);

/** A thread's part in a trial. */
typedef struct worker {
    claimer memory;
    const atomic_bool *is_abandoned;
    /* The rest is trial.c's own. */
    trials *all;
    observers parts;
    bool has_run, has_turn, has_polled;
    uint64_t executed;
    struct queued_atomic *queue;
    size_t queued_count;
    _Alignas(64) _Atomic uint64_t first_turn; /**< No block that it has yet to finish is earlier. */
} worker;

/** Keeps the atomics of global memory in the order of their blocks.
 *  @return Whether it has seen to the access. If not, that is to be made now. */
bool worker_defers_atomic(worker *own, const memory_access *a);
