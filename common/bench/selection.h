/** @file selection.h
 *  @brief Finds the benchmarks that the user names. */
#pragma once
#include "bench/spec.h"

/** Picks from @p all, in order, what @p ids name: a benchmark, as in `05/update`; a lesson; or an
 *  exercise, for the benchmarks that use it. No IDs mean everything.
 *  @return NULL, or a message that says which ID names nothing. */
const char *bench_select(pool *p, const course *c, const bench_list *all, const string_list *ids,
                         bench_list *chosen);
