/** @file costs.h
 *  @brief Judges the simulator's counts: was the work done on the device, and within budget? */
#pragma once
#include "check/evidence.h"

/** Adds `not-on-gpu` unless, in the last trial, kernels spread over many threads read the inputs
 *  and made the outputs. */
void costs_judge_device_work(pool *p, const exercise *x, const evidence *e, findings *list);
/** Adds `over-budget` for each budget of @p x that some trial missed.
 *  @return NULL, or what is wrong with a budget: it names an input or a part that does not exist.
 */
const char *costs_judge_budgets(pool *p, const exercise *x, const evidence *e, findings *list);
