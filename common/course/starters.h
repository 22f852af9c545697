/** @file starters.h
 *  @brief The pristine starters and source, although students edit the only starters of a clone.
 *
 *  Each lesson's `harness/starters.sha256` says what is pristine, and
 *  `common/setup/starters.sh` keeps copies. */
#pragma once
#include "course/course.h"

/** @return The absolute path of the pristine @p file of a lesson. It need not exist. A file that is
 *  no starter is always pristine. */
const char *starter_path(pool *p, const setup *s, const char *lesson_name, const char *file);
/** Makes the file of @p e in `lessons/` its starter. @return NULL, or why that failed. */
const char *starter_renew(pool *p, const setup *s, const exercise *e);

/** Writes the course's source, without tests, to @p path: an archive with one folder at its top if
 *  that ends in `.tar.gz`, and otherwise a new folder. `make install` works in it. The same course
 *  always gives the same bytes. @return NULL, or what went wrong. */
const char *source_archive_write(pool *p, const setup *s, const char *path, bool with_solutions);
