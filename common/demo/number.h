/** @file number.h
 *  @brief Reads decimal numbers as people write them. */
#pragma once
#include <stdbool.h>

/** Reads all of @p string: a sign, digits that may be grouped in threes, a fraction after
 *  @p decimal_mark ('.' or ',') and an exponent. "nan" and "inf" are numbers too, so that the
 *  caller can refuse them by name.
 *  @return Whether it is a number; if so, @p value is set. */
bool number_read(const char *string, char decimal_mark, double *value);

/** @return Whether @p string is a number with either decimal mark. */
bool number_is_readable(const char *string);

/** @return Whether @p string is one number with a decimal point and another with a decimal
 *          comma, as "1,234" is. */
bool number_is_ambiguous(const char *string);
