/** @file tracer.h
 *  @brief Records a run for a trace. It exists only under ::SIM_ENV_TRACE, on a repeated run. */
#pragma once
#include "sim/checks/order.h"

extern const observer trace_recorder;
typedef struct tracer tracer; /**< Its state. */

/** Call it once, before any event. */
void tracer_start(tracer *t, const heap *memory);
/** A piece of work starts, or goes on. */
void tracer_note_work(tracer *t, const running_work *w);
/** The work with that stream_work::number has ended, and would run so on a card. */
void tracer_note_time(tracer *t, uint64_t number, double start_ns, double end_ns);
/** Forgets a driver's last case; or, if that was the one to trace, writes it and ends the process.
 */
void tracer_begin_case(tracer *t);
/** The program shows the result that holds the element of sim_settings::watched. */
void tracer_note_result(tracer *t, uint64_t address, size_t size_bytes);
/** Writes the trace, as the process ends. */
void tracer_finish(tracer *t);
