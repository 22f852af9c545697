/** @file pipeline.h
 *  @brief How many cycles a warp spends at each instruction, if it has a scheduler to itself. */
#pragma once
#include "sim/timing/lowering.h"

/** An instruction in one launch. */
typedef struct {
    double run_count; /**< Set by the caller, as are the next three. */
    float latency;
    float busy_cycles;    /**< Of its pipe. */
    float held_cycles;    /**< For which the warp can do nothing else. */
    double cycles;        /**< For each run: its waits and its issue. */
    double caused_cycles; /**< For all runs: its issue, and the waits of others for it. */
} instruction_time;

/** A function's instructions in the order in which ptxas would put them. */
typedef struct pipeline pipeline;

/** @param usual Has the latencies that ptxas would expect.
 *  @param load_words How many registers may be waiting for loads at once. */
pipeline *pipeline_plan(pool *p, const lowered_function *f, const instruction_time *usual,
                        unsigned load_words);
/** Fills in the cycles of @p times, which has an element for each instruction. */
void pipeline_run(const pipeline *plan, instruction_time *times);
