/** @file grading.h
 *  @brief What one `warpup grade` works with. */
#pragma once
#include "grade/intake/roster.h"
#include "report/report.h"
#include "run/sandbox.h"

/** All that decides a grade, besides the course and the submission. It must not move once
 *  grading_confine() has been called. */
typedef struct {
    pool *memory;    /**< Lasts to the end. */
    setup site;      /**< With setup::confined set by grading_confine(). */
    course *lessons; /**< The teacher's own. A worker turns them into its student's variants. */
    assignment rules;
    const char *submissions;    /**< The real path of the class's folder, or of one submission. */
    const char *out;            /**< The real path of the folder for the results, or NULL. */
    const char *secret;         /**< From which the seeds come. */
    unsigned long long seconds; /**< For one run of an answer. */
    unsigned long long tasks;   /**< In the Slurm job array; 0 if there is none. */
    sandbox_kind wanted;        /**< What was asked for. */
    sandbox box;                /**< What is in force. */
} grading;

/** Finds the sandbox, and says which. @p secret_file may be NULL. @return NULL, or why not. */
const char *grading_confine(grading *g, const char *secret_file);
check_options grading_options(const grading *g, const char *name, const char *folder);
report_context grading_context(const grading *g);
/** Sets grading::secret from the file @p path; to a new one if that is NULL.
 *  @return NULL, or what went wrong. */
const char *grading_choose_secret(grading *g, const char *path);

/** What came of taking in a submission. Each may be NULL. */
typedef struct {
    const char *note;    /**< Lines for the student on what was odd. */
    const char *review;  /**< Those for the teacher too. One on an exercise starts with "ID: ". */
    const char *trouble; /**< Why we could not do it, which is not the student's fault. */
    const char *variant_name; /**< Whose variants it is judged by. */
} intake;

/** Makes @p destination, laid out like `lessons/`, hold the answers that are in @p parts. Where
 *  there is none, it removes an earlier one. */
intake intake_take(const grading *g, const handed_files *parts, const char *destination);
