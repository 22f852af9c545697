/** @file gradebook.h
 *  @brief The results of a whole class, and the files that the teacher gets. */
#pragma once
#include "grade/sheet.h"

/** One mark that is left for the teacher. */
typedef struct {
    const student *who; /**< Whose it is. */
    const char *id;     /**< Of the exercise. */
    const char *reason; /**< Why it could not be judged. */
} blank;

/** Everyone's results. */
typedef struct {
    const grading *grading; /**< How they were reached. */
    const roster *class;    /**< Whose they are. */
    sheet *sheets;          /**< One for each student. */
    int max_score;          /**< The points on offer. */
    size_t graded_count;    /**< Of the students who have no blank. */
    double mean_score;      /**< Of those. */
    blank *blanks;          /**< By student, then by exercise. */
    size_t blank_count;     /**< Of #blanks. */
} gradebook;

/** @return What the state holds about @p class. */
gradebook gradebook_load(const grading *g, const roster *class);
/** Writes `grades.csv`, `review.csv`, `feedback/` and `index.html`. A file that someone has changed
 *  since we wrote it is kept under another name. @return NULL, or what could not be written. */
const char *gradebook_write(const gradebook *book);
/** @return Why the first blank is one, or "" if there is none. */
const char *gradebook_first_reason(const gradebook *book);
/** @return The text for the student whose results are @p s. */
const char *gradebook_feedback(const grading *g, const sheet *s);
/** Appends `index.html`. */
void gradebook_page(const gradebook *book, text *html);
