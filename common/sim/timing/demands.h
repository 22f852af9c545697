/** @file demands.h
 *  @brief What a launch asks of each resource of the card, and the time that follows. */
#pragma once
#include "sim/timing/tally.h"

/** Nanoseconds of each resource, if the work were spread evenly over the card. */
typedef struct {
    double of[RESOURCE_COUNT];
    double multiply; /**< The other pipe of ::RESOURCE_INTEGER. */
} demand;

/** An instruction that has run. */
typedef struct {
    const machine_instruction *machine;
    const instruction_tally *tally;
    double run_count, lane_count;
    double l2_bytes;
    demand demand; /**< Its latency is only a share: the cycles for which it kept warps waiting. */
} instruction_demand;

typedef struct {
    instruction_demand *instructions;
    size_t instruction_count;
    demand total;
    double hot_atomic_ns; /**< The part of the atomics' time that goes on waiting for one place. */
    double waited_cycles; /**< The sum of the instructions' shares of the latency. */
    double used_bytes;    /**< Of global memory, by all requests. */
    double imbalance;     /**< The busiest processor's work, over the mean. */
    double scheduler_imbalance; /**< Its busiest scheduler's, likewise. */
    double warps_together;      /**< On a processor. */
} launch_demands;

/** The caller frees launch_demands::instructions. */
launch_demands demands_of(const tally *t, const launch *l);

/** @return The time for which @p r alone would keep the card, given the demands in @p total. */
double demands_bound(const launch_demands *d, const demand *total, resource r);
/** @return The time of the launch, without the cost of starting it. */
double demands_time(const launch_demands *d, const demand *total);

/** Sets how the blocks fall on the processors. */
void demands_balance(launch_demands *d, const tally *t, const launch *l);
/** @return When the last block would end, if no warp were in another's way.
 *  @param near_scale, far_scale For the parts of each block's ::warp_clock. */
double demands_latency_ns(const tally *t, const launch *l, double near_scale, double far_scale);
