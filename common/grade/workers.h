/** @file workers.h
 *  @brief Grades students side by side, each in a process of its own. */
#pragma once
#include "grade/grading.h"

/** Finishes the sheet of everyone in @p class, with up to @p job_count at a time, and prints a line
 *  on stderr for each who needed work. @return How many needed none. */
size_t workers_grade(const grading *g, const roster *class, size_t job_count);
/** @return A job for each processor, but no more than the memory has room for. */
size_t workers_default_count(void);
