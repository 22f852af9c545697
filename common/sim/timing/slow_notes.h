/** @file slow_notes.h
 *  @brief The causes of a `slow` note, and what each costs. */
#pragma once
#include <stdint.h>

#include "sim/source/place.h"

/** A note is worth reading if it saves this share of its kernel's time. */
#define SLOW_LEAST_SHARE 0.15

/** Those from ::SLOW_FEW_BLOCKS on are in the launch, and the others in the kernel's lines. */
typedef enum {
    SLOW_SCATTERED,
    SLOW_BANKS,
    SLOW_CONSTANT,
    SLOW_ATOMICS,
    SLOW_SHARED_ATOMICS,
    SLOW_LOCAL,
    SLOW_DIVERGENT,
    SLOW_DOUBLES,
    SLOW_FEW_BLOCKS,
    SLOW_SMALL_BLOCKS,
    SLOW_MUCH_SHARED,
    SLOW_MANY_REGISTERS,
    SLOW_MANY_LAUNCHES,
    SLOW_CAUSE_COUNT
} slow_cause;

/** One cause in one launch. */
typedef struct {
    double saved_ns; /**< If it were gone from every line. */
    place at;        /**< The line where it costs most. */
    unsigned other_line_count;
    double amount;        /**< The figure in its note. */
    const char *accesses; /**< Such as "loads". */
} slowness;

/** One cause in all the launches of a kernel. */
typedef struct {
    slow_cause cause;
    const slowness *worst;
    const char *kernel;
    uint64_t launch_count;
    double saved_ns, total_ns;
} slow_note;

/** @param all_ns The time of all kernels. */
bool slow_note_is_worth_reading(const slow_note *n, double all_ns);
void slow_note_make(const slow_note *n);
