/** @file text.h
 *  @brief A string that grows, and small questions about strings. */
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/** Start from `{0}` and end with text_free() or text_take(). */
typedef struct {
    char *bytes;   /**< NUL-terminated, or NULL while empty: read it through text_string(). */
    size_t length; /**< Without the NUL. */
    size_t capacity;
} text;

void text_append(text *t, const char *bytes, size_t length);
void text_printf(text *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vprintf(text *t, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/** @return The contents, never NULL, valid until @p t changes. */
const char *text_string(const text *t);
/** Empties @p t. @return What it held, which the caller frees. */
char *text_take(text *t);
void text_free(text *t);

/** @return What printf would print, which the caller frees. */
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool text_starts_with(const char *string, const char *prefix);
bool text_ends_with(const char *string, const char *suffix);
/** @return Whether @p c is a letter, a digit or `_`, in ASCII. */
bool text_is_in_name(char c);
/** @return Whether @p name can be an ID, a file's name and an option: it has a-z, 0-9 and -. */
bool text_is_plain_name(const char *name);
/** @return "" for one, otherwise "s". */
const char *text_plural(unsigned long long count);
