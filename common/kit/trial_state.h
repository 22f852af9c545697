/** @file trial_state.h
 *  @brief The inside of a trial, which judge and demo programs share. Lessons do not use it. */
#pragma once
#include "base/text.h"
#include "kit/records.h"
#include "kit/trial.h"

/** See trial.h. */
struct trial {
    pool *memory;           /**< Owns every array. */
    records *inputs;        /**< Of all trials. */
    const records *results; /**< Of all trials; empty until the driver has run. */
    int index;              /**< Which of those records are this trial's. */
    uint64_t random_state;  /**< Advances with each number drawn. */
    text failure;           /**< Empty while the trial has not failed. */
};

/** Starts the random numbers of @p t from @p seed and its index, and records its @p title. */
void trial_open(trial *t, uint64_t seed, const char *title);
/** Reports a mistake in the lesson or the set-up, not the student's, and exits with status 3. */
_Noreturn void trial_give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));
