/** @file timing.h
 *  @brief Predicts how long each launch would take on a card. docs/time-model.md gives the method.
 */
#pragma once
#include "findings/prediction.h"
#include "sim/exec/observer.h"
#include "sim/timing/slow_notes.h"

typedef struct {
    const site *site;
    double ns;
} site_time;

/** The launch that ended last. The sites share all of its time but the launch's own cost. */
typedef struct {
    prediction whole;
    site_time *sites; /**< One may come more than once. */
    size_t site_count;
    slowness slow[SLOW_CAUSE_COUNT]; /**< In a profile or a check. */
} launch_time;

typedef struct timing timing; /**< The state of its observer. */

timing *timing_start(observers *all, const heap *memory);
const launch_time *timing_of_latest(const timing *t);
/** @return The resource that limits @p p, which may be the sum of several launches. */
resource timing_limit_of(const prediction *p);
