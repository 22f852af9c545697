/** @file ledger.h
 *  @brief Adds up the counters: for each launch, each source line, each span and the whole run. */
#pragma once
#include "sim/exec/machine.h"

/** Counts @p amount against the line of the call in progress. */
void ledger_spend(counter_id what, uint64_t amount);
/** Collects what a finished launch spent at each site. */
void ledger_collect(const launch_request *request);
/** Starts the counts of a span. */
void ledger_span_begin(const char *name);
/** Writes the counts of the span. */
void ledger_span_end(void);
/** @return Whether a span is open. */
bool ledger_is_in_span(void);
/** Writes the counts of the run, which is the report's last record. */
void ledger_finish(bool is_stopped);
