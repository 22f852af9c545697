/** @file declared.h
 *  @brief What the C in a manifest's declaration may use, besides judge.h, and what the judge that
 *  is generated from it is made of. There, `t` is the trial and `i` the element's index. */
#pragma once
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kit/judge.h"

/** A random float from @p low to @p high. */
#define random_between(low, high) trial_random_between(t, low, high)
/** A random int from 0 to @p limit - 1. */
#define random_below(limit) trial_random_below(t, limit)

/* The rest is for the generator alone. */

/** A value from an expression or from a list in braces. */
#define DECLARED_VALUE(type, ...)          \
    __extension__({                        \
        type declared_value = __VA_ARGS__; \
        declared_value;                    \
    })
/** Evaluates a value for each element. */
#define DECLARED_FILL(array, count, ...)   \
    for (int i = 0; i < (int)(count); i++) \
    (array)[i] = DECLARED_VALUE(__typeof__(*(array)), __VA_ARGS__)
/** Fills an array with the elements that a case lists. */
#define DECLARED_COPY(array, count, ...) \
    declared_copy(#array, array, (count) * sizeof *(array), __VA_ARGS__, sizeof(__VA_ARGS__))
/** Gives comparison @p c a tolerance for each element. */
#define DECLARED_SLACK(c, ...)                                            \
    double *declared_slack = trial_scratch(t, (c).count, sizeof(double)); \
    DECLARED_FILL(declared_slack, (c).count, __VA_ARGS__);                \
    (c).slack = declared_slack
/** Refuses a result, or member @p k of one, that is not a number of the type of @p first. */
#define DECLARED_REQUIRE(type, first, member, k, count)                                            \
    _Static_assert(                                                                                \
        IS_NUMBER(first) && __builtin_types_compatible_p(__typeof__(first), __typeof__(member)) && \
            (size_t) & (member) == (k) * sizeof(first) && sizeof(type) == (count) * sizeof(first), \
        "a result is a number, or a struct of numbers of one type. For a struct, name all its "    \
        "members in order, as in [fields = Vec3: x y z]")

/** Lets the array that was last added to @p t be shown as what it is. */
void declared_type(trial *t, number_type type);
/** As judge_numbers_of(), but the lesson is at fault if the tolerance lets anything pass.
 *  @return Whether this is the first thing that fails the trial. */
bool declared_differs(trial *t, const comparison *c, number_type type);
/** @return @p pattern with the next of @p values for each `{}`. An ending `(s)`, `(es)`,
 *  `(y|ies)` or `(f|ves)` then agrees with the last value before it. */
const char *declared_words(trial *t, const char *pattern, const double *values);
/** As memcpy, but the lesson is at fault unless the sizes agree. */
void declared_copy(const char *name, void *array, size_t size_bytes, const void *listed,
                   size_t listed_bytes);
/** What goes to stdout between these two is the input file @p name of a port. */
void declared_file_begin(void);
void declared_file_end(trial *t, const char *name);
