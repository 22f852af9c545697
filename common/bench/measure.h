/** @file measure.h
 *  @brief Runs a benchmark that has been built, and reads what its process found. */
#pragma once
#include "bench/lineup.h"

/** How to run it. */
typedef struct {
    backend target;      /**< What it was built for. */
    int size;            /**< To start from. It shrinks if memory is short. */
    double memory_bytes; /**< The most of the card's memory to count on, or 0 for all. */
} measure_options;

/** Runs all versions in one process. If one of them ends that process, it is marked as failed, and
 *  the others are run again without it, so that every figure is still from one run. */
bench_result lineup_measure(pool *p, const setup *s, lineup *l, const measure_options *options);
