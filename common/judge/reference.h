/** @file reference.h
 *  @brief What a reference solution spends on each case, for the budgets that are ratios to that.
 *
 *  It is always that of the public variant at one seed. So it can be recorded in a copy of the
 * course that has no solutions, and give the same limits there at any seed and for any student. */
#pragma once
#include "course/manifest.h"
#include "sim/report/sim_report.h"

enum { REFERENCE_SEED = 1 };

typedef struct {
    string_list spans;   /**< Their names. */
    counters *spent;     /**< In each. */
    const char *trouble; /**< Why there are none, or NULL. */
} reference;

/** @return NULL, or why the times in @p report are not those that another machine predicts. */
const char *reference_why_unsound(pool *p, const sim_report *report);
/** Fills @p r from a run of the solution. @return As reference_why_unsound(). */
const char *reference_take(pool *p, const sim_report *report, reference *r);
/** @return What was spent in the span of that name; NULL if @p r is, or has no such span. */
const counters *reference_spent(const reference *r, const char *span);
/** @return A sentence that says why reference_spent() gave NULL. */
const char *reference_why_not(pool *p, const reference *r, const char *span);

/** @return Where a copy of the course without solutions keeps the figures of @p x. */
const char *reference_record_path(pool *p, const exercise *x);
/** @return What reference_save() writes. */
const char *reference_text(pool *p, const reference *r);
bool reference_save(pool *p, const reference *r, const char *path);
/** @return NULL, or why @p path could not be read. @p r is then untouched. */
const char *reference_load(pool *p, const char *path, reference *r);
