/** @file manifest.h
 *  @brief Reads a `lesson.ini`. docs/writing-a-lesson.md has the format. */
#pragma once
#include "course/lesson.h"

/** Fills @p l, which must not move afterwards, from the manifest @p contents of lesson @p folder.
 *  @return NULL, or a message with the file, the line and what is wrong. */
const char *manifest_parse(pool *p, const char *folder, const char *contents, lesson *l);
