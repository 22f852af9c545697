/** @file student_name.h
 *  @brief A student's name, apart from the way in which somebody typed it. */
#pragma once
#include "base/pool.h"

/** @return The words of @p name in lower case, without accents and joined by dashes. They are safe
 *  in a comment, a setting or a file's name. "José  O'Neil" gives "jose-o-neil". */
const char *student_name_plain(pool *p, const char *name);
/** @return The same without the dashes: all of a name that decides a variant. */
const char *student_name_letters(pool *p, const char *name);
bool student_name_equals(pool *p, const char *name, const char *other);
/** @return Whether they are equal, or would be with the last words of @p name put first. */
bool student_name_resembles(pool *p, const char *name, const char *other);
