/** @file escape.h
 *  @brief Keeps other people's text as text, wherever it is going. */
#pragma once
#include "base/text.h"

/** Appends @p string as a JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD. */
void escape_json(text *out, const char *string);
/** Appends @p string with control characters, other than tab and newline, and bytes that are not
 *  UTF-8 written as `\xNN`, so that it cannot steer a terminal. */
void escape_terminal(text *out, const char *string);
/** Appends @p string so that a shell reads it as one word. */
void escape_shell(text *out, const char *string);
