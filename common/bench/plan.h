/** @file plan.h
 *  @brief Takes a benchmark from its manifest to its figures: plan, build, measure.
 *
 *  Each version is a shared object that exports one symbol and keeps all others to itself. That is
 *  how versions which define the same functions and kernels can be timed in one process. */
#pragma once
#include "bench/results.h"
#include "judge/answer.h"

typedef struct {
    const version_spec *spec; /**< A student's row has that of the version which it follows. */
    version_result result;    /**< Once it has a reason, the row will not run. */
    string_list sources;      /**< Absolute paths. */
    const char *library;      /**< Its shared object, once that is built. */
} planned_row;

typedef struct {
    const bench_spec *spec;
    planned_row *rows;
    size_t row_count;
    const char *program; /**< Which loads the shared objects, once it is built. */
    const char *library; /**< The shared object with bench_prepare(), once that is built. */
    const char *trouble; /**< Why those could not be built, or NULL. */
} bench_plan;

typedef struct {
    backend target;
    int size;            /**< To start from. It shrinks if memory is short. */
    double memory_bytes; /**< The most of the card's memory to count on, or 0 for all. */
    const char *card;    /**< To predict times for, on the simulator; or NULL. */
} measure_options;

/** Checks on the simulator the answers that @p from holds, and lets only those that pass run. With
 *  ::ORIGIN_SOLUTIONS there are no student's rows. @return A plan for each of @p chosen. */
bench_plan *bench_plan_all(pool *p, const setup *s, const backend *target, const origin *from,
                           const bench_list *chosen);
/** Builds all that @p count @p plans need. A version that does not build is marked as failed. */
void bench_build_all(pool *p, const setup *s, const backend *target, bench_plan *plans,
                     size_t count);
/** Runs all versions in one process. If one of them ends that process, it is marked as failed, and
 *  the others are run again without it, so that every figure is still from one run. */
bench_result bench_measure(pool *p, const setup *s, bench_plan *plan,
                           const measure_options *options);
