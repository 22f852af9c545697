/** @file checks.h
 *  @brief The observers that watch a kernel. */
#pragma once
#include "sim/exec/observer.h"

extern const observer fault_check;     /**< Explains what a thread could not do. */
extern const observer race_check;      /**< Finds accesses that nothing puts in order. */
extern const observer undefined_check; /**< Follows data that was never written. */
extern const observer traffic_counter; /**< Counts requests, sectors, conflicts and branches. */
extern const observer order_check;     /**< Notes the bytes that a kernel uses; see order.h. */
extern const observer work_counter;    /**< Counts what tells device work from host work. */
extern const observer warp_sampler;    /**< Reports what one warp touches, for a picture. */

/** Forgets what ::work_counter has seen. */
void work_reset(void);
/** Names a span's input, which is on the host for this call. */
void work_add_input(const uint8_t *bytes, size_t size_bytes);
/** Names a span's output, likewise. */
void work_add_output(const uint8_t *bytes, size_t size_bytes);
/** Sets the counters that ::work_counter keeps. */
void work_totals(counters *spent);

/** Reports the device and pinned memory that is newer than @p after_serial and still held. */
void leaks_report(uint64_t after_serial);
/** Reports the host blocks that nothing points to. */
void leaks_report_host(void);
