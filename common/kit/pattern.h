/** @file pattern.h
 *  @brief Tells what the wrong values of a result have in common. Lessons do not use this header.
 */
#pragma once
#include "kit/words.h"

/** Fills trial::wrong from @p w, in which some word is wrong. */
void pattern_note(const words *w);
/** Appends a line on the pattern in @p t, if it has one, and a map if its result is a grid.
 *  @param out Gets whole lines.
 *  @param t A trial that failed.
 *  @param largest The last trial that failed. Of 129 elements, 128 right ones may be the first
 *  block or all but the tail, and a larger case tells which. */
void pattern_describe(text *out, const trial *t, const trial *largest);
