/** @file assignment.h
 *  @brief A teacher's `assignment.ini`: which exercises are set, and what they are worth.
 *
 *  docs/scoring.md has the format. */
#pragma once
#include "course/course.h"
#include "course/variant_rules.h"

/** The file's name at the top of a workspace. */
#define ASSIGNMENT_FILE "assignment.ini"

/** The parts of an exercise's credit. Each counts only if all before it have passed. */
typedef enum {
    PART_DEVICE,  /**< Kernels did the work. */
    PART_RESULTS, /**< The results are right on every case, and not by luck. */
    PART_CLEAN,   /**< There is no finding. */
    PART_BUDGET,  /**< Every budget holds. */
    PART_COUNT
} credit_part;

typedef struct {
    const exercise *subject; /**< It lives in the course. */
    int points;              /**< Not negative. */
    bool is_named;           /**< By its own ID, which outranks its lesson's. */
} exercise_points;

/** One file. Wherever a function takes a pointer to one, NULL stands for the defaults. */
typedef struct {
    string_list lessons;     /**< The IDs after `lessons =`; none if it sets the whole course. */
    exercise_list exercises; /**< What those name, or else all up to #edition. */
    int edition;        /**< Of the course: 1 unless the file says, and with none the newest. */
    int default_points; /**< For an exercise that is not in #special. */
    exercise_points *special; /**< Exercises with points of their own. */
    size_t special_count;
    int weights[PART_COUNT]; /**< Only their ratios matter. */
    variant_rules variants;
} assignment;

/** Fills @p a from the file @p path, or with the defaults if that is NULL.
 *  @return NULL, or a message with the file, the line and what is wrong. */
const char *assignment_load(pool *p, const course *c, const char *path, assignment *a);
/** As assignment_load(), from @p contents. @p path is only for messages; unless it is
 *  NULL, there must be a setting. */
const char *assignment_parse(pool *p, const course *c, const char *path, const char *contents,
                             assignment *a);
/** Makes @p a set the lessons or exercises in @p ids, such as "03,05", in place of its own.
 *  NULL changes nothing. @return NULL, or a message that names a mistyped ID. */
const char *assignment_set_lessons(pool *p, const course *c, const char *ids, assignment *a);

int assignment_points(const assignment *a, const exercise *x);
int assignment_weight(const assignment *a, credit_part part);
/** @return A whole `assignment.ini`, with comments for a teacher, that means what @p a does, which
 *  is not NULL. It names no exercise that is not set. Files that differ only in their comments,
 *  order or spelling of IDs give the same text, so it is fit for hashing. */
const char *assignment_text(pool *p, const assignment *a);
/** @return The line that sets @p set. It names a lesson if all of that is set. */
const char *assignment_lessons_line(pool *p, const exercise_list *set);
/** @return The key of @p part under `[credit]`, such as "results". */
const char *credit_part_name(credit_part part);
