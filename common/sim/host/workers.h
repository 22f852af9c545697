/** @file workers.h
 *  @brief Threads that help the one which runs a launch. The program's signals never go to them. */
#pragma once
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/** Calls @p job with the number 0 on this thread, and with other numbers below @p count on those
 *  helpers that are ready before that call returns. So any one call must be able to do all the
 *  work. It returns once all have. */
void workers_run(unsigned count, void (*job)(void *state, unsigned number), void *state);
/** @return How many threads of the process are these helpers. */
unsigned workers_thread_count(void);
/** @return How many others it has, or 0 if that cannot be told. */
size_t host_thread_count(void);
/** @return Whether it has never started another. Those that the C library starts by itself may be
 *  missed unless it @p looks, which takes a system call. */
bool host_is_single_threaded(bool looks);

/** Returns once @p word no longer holds @p value, and someone has called workers_wake(). */
void workers_await(atomic_uint *word, unsigned value);
void workers_wake(atomic_uint *word);

/** Takes a lock that is only ever held for a moment. Store false to release it. */
void workers_lock_slowly(atomic_bool *lock);

static inline void workers_lock(atomic_bool *lock)
{
    if (atomic_exchange_explicit(lock, true, memory_order_acquire))
        workers_lock_slowly(lock);
}

static inline void workers_unlock(atomic_bool *lock)
{
    atomic_store_explicit(lock, false, memory_order_release);
}
