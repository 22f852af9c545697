/** @file kernel_totals.h
 *  @brief The predicted times of launches, added up for each kernel. */
#pragma once
#include "sim/report/counters.h"
#include "sim/timing/timing.h"

/** Start from `{0}`. */
typedef struct {
    struct kernel_total *items; /**< From malloc. */
    size_t count;
} kernel_totals;

void kernel_totals_add(kernel_totals *all, const launch_request *request, const counters *spent,
                       const launch_time *time);
/** Makes the `slow` notes, the costliest first. */
void kernel_totals_make_notes(const kernel_totals *all);
/** Writes a record that begins with @p tag for each, which becomes a ::sim_kernel. */
void kernel_totals_write(const kernel_totals *all, const char *tag);
