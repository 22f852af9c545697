/** @file libraries.h
 *  @brief Builds a benchmark's program, and a shared object for each of its versions.
 *
 *  A shared object exports one symbol and keeps all others to itself. That is how versions which
 *  define the same functions and kernels can be timed in one process. */
#pragma once
#include "bench/lineup.h"

/** Builds all that @p count @p lineups need. A version that does not build is marked as failed. */
void lineups_build(pool *p, const setup *s, const backend *target, lineup *lineups, size_t count);
