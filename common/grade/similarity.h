/** @file similarity.h
 *  @brief Lays a class out for JPlag or Dolos, which look for copied work. */
#pragma once
#include "grade/grading.h"

/** Writes `OUT/similarity/` anew, from the answers that were taken in from @p class.
 *  @return NULL, or what went wrong. */
const char *similarity_write(const grading *g, const roster *class);
