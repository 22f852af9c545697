/** @file visits.h
 *  @brief Counts what the host reads, within a span, of managed memory that a kernel has written.
 *
 *  A card would move those bytes to the host. Uncounted, they would let the host do the work
 *  within any budget on copies. */
#pragma once
#include "sim/exec/observer.h"

extern const observer visit_check; /**< Notes the managed memory that kernels write. */

/** Protects that memory wherever no work in flight does, so that the host's accesses fault. */
void visits_watch(void);
/** Counts a fault of the host's at @p address, and makes that address accessible.
 *  @return Whether it was protected here. If so, visits_watch() should follow the access. */
bool visits_host_fault(uint64_t address, bool is_write, host_stack *(*where)(void));
/** Ends the watch, with the span. */
void visits_end(void);
