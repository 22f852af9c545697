/** @file check.h
 *  @brief Reaches the verdict on one exercise. docs/checking.md tells how. */
#pragma once
#include "judge/verdict.h"

/** The limits under which answers run, unless the user raises the last. */
#define CHECK_LIMITS ((run_limits){.instructions = 20000000, .host_seconds = 3, .wall_seconds = 60})

/** Builds, runs and judges. @return The verdict, whose strings live in @p p. */
verdict check_exercise(pool *p, const setup *s, const exercise *x, const check_options *options);
/** @return Whether the reference solution to @p x is at hand, to confirm a wrong result. */
bool check_has_reference(pool *p, const setup *s, const exercise *x);
/** @return What the reference solution of @p x spends, by running it or from the course's record.
 */
const reference *check_measure_reference(pool *p, const setup *s, const exercise *x,
                                         run_limits limits);
/** Builds @p file, a judge or a demo of @p l, with the lesson's original, and with @p libraries. */
build_result check_build_host_program(pool *p, const setup *s, const lesson *l, const char *file,
                                      const char *const *libraries);
