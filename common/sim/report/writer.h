/** @file writer.h
 *  @brief The simulated process's side of the report: its settings, and the records it writes. */
#pragma once
#include "base/text.h"
#include "sim/report/counters.h"

/** @return The number in environment variable @p name, or @p otherwise. */
uint64_t setting_number(const char *name, uint64_t otherwise);
/** @return Whether there is a report file to write to. */
bool report_is_wanted(void);

/** Appends a field to a record, which starts as its tag. */
void record_string(text *record, const char *string);
/** Appends a number. */
void record_number(text *record, long long number);
/** Appends every counter. */
void record_counters(text *record, const counters *spent);
/** @return A record that holds only @p tag. */
text record_begin(const char *tag);
/** Writes the record, and releases it. */
void record_end(text *record);
