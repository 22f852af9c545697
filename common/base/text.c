#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

static char *reserve(text *t, size_t length)
{
    if (!t->bytes || t->length + length + 1 > t->capacity) {
        t->capacity = 2 * (t->length + length + 1);
        t->bytes = alloc_resize(t->bytes, t->capacity, 1);
    }
    return t->bytes + t->length;
}

void text_append(text *t, const char *bytes, size_t length)
{
    char *end = reserve(t, length);
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
    t->length += length;
}

void text_vprintf(text *t, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0)
        return;
    vsnprintf(reserve(t, (size_t)length), (size_t)length + 1, format, arguments);
    t->length += (size_t)length;
}

void text_printf(text *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(t, format, arguments);
    va_end(arguments);
}

const char *text_string(const text *t)
{
    return t->bytes ? t->bytes : "";
}

char *text_take(text *t)
{
    char *string = t->bytes ? t->bytes : alloc_string("");
    *t = (text){0};
    return string;
}

void text_free(text *t)
{
    free(t->bytes);
    *t = (text){0};
}

char *text_format(const char *format, ...)
{
    text t = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&t, format, arguments);
    va_end(arguments);
    return text_take(&t);
}

bool text_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

bool text_is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

bool text_is_plain_name(const char *name)
{
    return *name && *name != '-' && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")];
}

const char *text_plural(unsigned long long count)
{
    return count == 1 ? "" : "s";
}
