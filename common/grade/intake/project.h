/** @file project.h
 *  @brief Finds, among what a student handed in, an answer that is a folder with a Makefile. */
#pragma once
#include "course/course.h"
#include "grade/intake/listing.h"

/** @return The Makefile of @p files that answers @p x, and then the sources beside it; or none.
 *  One in a folder of the right name comes first, then one that has CUDA beside it, then the last.
 */
handed_files project_choose(pool *p, const course *c, const handed_files *files, const exercise *x);
/** @return The name that @p file had before a platform put something in front of it. */
const char *project_own_name(pool *p, const handed_file *file);
