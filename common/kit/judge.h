/** @file judge.h
 *  @brief What an exercise's judge defines, and what it may call.
 *
 *  A judge is generated from the manifest, or is `harness/NAME.judge.c`. It is linked with the
 * lesson's `original.c` and never with the student's code. It need not check that read-only inputs
 * are unchanged: that is done for every exercise. */
#pragma once
#include "kit/number_type.h"
#include "kit/trial.h"

typedef struct suite suite; /**< Opaque: the trials of one check. */

/** **The judge defines this**. Adds the cases, smallest first: the first that fails is shown. */
void judge_prepare(suite *s);
/** **The judge defines this**. Calls judge_floats(), judge_ints() or judge_fail() on one case. */
void judge_trial(trial *t);

/** @return A new trial, named for the student as printf would, such as "33 particles". */
trial *suite_add(suite *s, const char *format, ...) __attribute__((format(printf, 2, 3)));

/** Which result to compare, and how to show it. Only the first three members are needed. */
typedef struct {
    const char *name;    /**< The result, as the driver named it. */
    const void *want;    /**< The expected elements. */
    size_t count;        /**< Of elements. */
    const char *fields;  /**< For structs of floats or of ints, their members: "x y velocity". */
    int shape[3];        /**< A grid's size in x, y and z, with x varying fastest. z is 0 in 2-D. */
    double absolute;     /**< Floats match if |got - want| <= absolute + relative * |want|. */
    double relative;     /**< See #absolute. NaN matches nothing. */
    const double *slack; /**< More absolute tolerance by element, as for long sums; or NULL. */
    const void *before;  /**< The elements before the call, to show beside the others; or NULL. */
    bool is_single;      /**< It is one value and no array, so it is shown without an index. */
} comparison;

/** Fails the trial, with expected beside actual, unless the floats match. @return Whether so. */
bool judge_floats(trial *t, const comparison *c);
/** As judge_floats(), for 32-bit integers, which must be equal. */
bool judge_ints(trial *t, const comparison *c);
/** As those, for numbers of any type, such as `NUMBER_TYPE(0.0)`. */
bool judge_numbers_of(trial *t, const comparison *c, number_type type);

/** Fails the trial, where many answers are right and this one lacks a property. The first line
 *  says what was expected and what was found; more lines give detail. Only the first failure of a
 *  trial is kept. @return False, so that a test can end in `return judge_fail(...)`. */
bool judge_fail(trial *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
/** @return Whether anything has failed @p t so far. */
bool judge_has_failed(const trial *t);
/** Adds a line of advice under the failure of @p t. Does nothing if it has not failed. */
void judge_advise(trial *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
