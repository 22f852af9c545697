/** @file json.h
 *  @brief Writes indented JSON. Every `key` is NULL at the top and inside an array. */
#pragma once
#include <stdbool.h>

#include "base/text.h"

/** Start from `{0}`, and release #out with text_free(). */
typedef struct {
    text out;         /**< The document. It ends in a newline once the top value is closed. */
    int depth;        /**< Objects and arrays now open. */
    bool has_members; /**< Whether the innermost of them holds anything yet. */
} json;

/** Opens an object or an array: @p bracket is `{` or `[`. */
void json_open(json *j, const char *key, char bracket);
/** Closes it: @p bracket is `}` or `]`. */
void json_close(json *j, char bracket);
/** Adds a string, or `null` for NULL. */
void json_string(json *j, const char *key, const char *value);
/** Adds a whole number. */
void json_int(json *j, const char *key, long long value);
/** Adds a real number, or `null` if it is not finite. */
void json_number(json *j, const char *key, double value);
/** Adds `true` or `false`. */
void json_bool(json *j, const char *key, bool value);
