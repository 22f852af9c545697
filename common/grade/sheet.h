/** @file sheet.h
 *  @brief What is found and stored about one student: a mark for each exercise, and a cover. */
#pragma once
#include "grade/grading.h"

typedef struct {
    const char *fingerprint; /**< A hash of all that it depends on. */
    verdict_status status;   /**< See mark_is_blank(). */
    int score;
    bool is_missing;     /**< No file was handed in. */
    const char *kind;    /**< Of the first finding, or else note, or "". */
    const char *message; /**< Of that finding; or, with an error, its reason. */
    const char *feedback;
} mark;

typedef struct {
    const student *who;
    const char *stored_name; /**< Under which the student with that key was graded. */
    bool is_whole;           /**< Grading got to the end of this student. */
    mark *marks;             /**< One for each exercise of the assignment. */
    int score;
    size_t blank_count;       /**< Of the marks that are blanks. */
    const char *note;         /**< On the submission as a whole, or NULL. */
    const char *review;       /**< Lines, as in intake::review; never NULL. */
    const char *sandbox;      /**< What was in force, or NULL. */
    const char *variant_name; /**< As in ::intake. */
} sheet;

/** Stores @p m. @return False, with errno set, if that failed. */
bool mark_save(const grading *g, const student *who, const exercise *x, const mark *m);
/** @return Whether a whole mark is stored, which is then in @p m. */
bool mark_load(const grading *g, const student *who, const exercise *x, mark *m);
/** @return Whether @p m leaves points undecided. An error in an exercise worth none does not. */
bool mark_is_blank(const grading *g, const exercise *x, const mark *m);

/** Says that every mark of @p who is up to date or, with intake::trouble, that none is.
 *  @return False, with errno set, if that failed. */
bool sheet_finish(const grading *g, const student *who, const intake *taken);
/** Says that the marks of @p who may be out of date. They are kept. */
void sheet_reopen(const grading *g, const student *who);
/** @return Whether sheet_finish() has been called since. */
bool sheet_is_finished(const grading *g, const student *who);
/** @return The results of @p who, with an error for each mark that cannot be relied on. */
sheet sheet_load(const grading *g, const student *who);

/** Finishes the sheet of everyone in @p class, with up to @p job_count at a time, and prints a line
 *  on stderr for each who needed work. @return How many needed none. */
size_t marking_grade(const grading *g, const roster *class, size_t job_count);
/** @return A job for each processor, but no more than fit in memory. */
size_t marking_default_job_count(void);
/** Checks again the answer to @p x that was taken in from @p who. Nothing is stored. */
mark marking_check(const grading *g, const student *who, const exercise *x);
