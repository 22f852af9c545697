/** @file port.h
 *  @brief What a manifest says of a `port` exercise, and the files of an answer that has a
 * Makefile.
 *
 *  docs/ports.md has the format. */
#pragma once
#include "course/lesson.h"

/** The name of the input file that is the program's stdin. */
#define PORT_STDIN "stdin"

/** The most files that an answer may have. */
enum { PROJECT_FILE_LIMIT = 64 };

/** Gives @p e, whose section has been read, a port's defaults. Any other exercise stays as it is.
 *  @return NULL, or what is wrong with the section. */
const char *port_complete(pool *p, exercise *e);

/** @return Whether @p path, the file of an exercise or of its original, stands for its folder. */
bool project_is_makefile(const char *path);
/** @return Whether a file called @p name is a source, a header or a part of a Makefile. */
bool project_takes(const char *name);
/** @return The names of the files in the folder of @p path that make up that answer: its own first,
 *  whether or not it exists, and for a Makefile those beside it that project_takes(). */
string_list project_names(pool *p, const char *path);
/** @return The path of the file @p name beside @p path. */
const char *project_path(pool *p, const char *path, const char *name);
/** @return As file_stamp(), of all those files. */
const char *project_stamp(pool *p, const char *path);
