/** @file origins.h
 *  @brief Where undefined values came from. Each undefined byte carries the number of one. */
#pragma once
#include "sim/exec/observer.h"

/** Added to a mark once something has been computed from the value. */
enum { MARK_COMPUTED = 0x80 };

/** @return The mark for bytes that this lane loaded although nothing had written them. */
uint8_t origin_of_load(const memory_access *a, unsigned lane);
/** @return The mark for what a lane got by shuffling from one that took no part. */
uint8_t origin_of_shuffle(const exchange *x, unsigned lane);
/** Says that a mark has reached global memory, and so outlives the launch. */
void origin_keep(uint8_t mark);
/** Reports, at its origin, that @p o let an undefined value have an @p effect. */
void origin_report(uint8_t mark, const launch *l, const op *o, const char *effect);
/** Frees the numbers that only the launch used. */
void origins_launch_end(launch *l);
