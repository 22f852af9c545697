/** @file diff.h
 *  @brief Compares two texts line by line, so that a student needs no `diff` program. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

#include "base/pool.h"

/** The most lines that a text may have, since the work grows with the product of the two. */
#define DIFF_LINE_LIMIT 10000

/** One of the two texts. */
typedef struct {
    const char *name;  /**< For the heading. */
    string_list lines; /**< From diff_lines(). */
} diff_side;

/** @return The lines of @p contents, without their endings or a byte-order mark. */
string_list diff_lines(pool *p, const char *contents);
/** Prints a unified diff, or nothing if the lines are equal. @return Whether they differ. */
bool diff_print(pool *p, FILE *out, const diff_side *from, const diff_side *to);
