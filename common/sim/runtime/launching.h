/** @file launching.h
 *  @brief What a test driver can learn or change about launches. */
#pragma once
#include "sim/checks/order.h"

/** Makes kernels die in place of running, or lets them run again. */
void launching_set_doomed(bool dooms);
/** Sets the ::block_overlap of later launches. */
void launching_set_overlap(unsigned resident_count, unsigned lag);
/** @return The latest kernel of each stream. */
const stream_clock *launching_latest_kernels(void);
