/** @file course.h
 *  @brief All the lessons, and the ways to name them. */
#pragma once
#include "course/manifest.h"
#include "machine/setup.h"

/** Exercises in the course's order. Start from `{0}`. */
typedef struct {
    const exercise **items; /**< They live in the course. */
    size_t count;
} exercise_list;

typedef struct {
    lesson *lessons; /**< Sorted by name. */
    size_t lesson_count;
    exercise_list exercises; /**< Of all lessons. */
} course;

/** Reads the manifests under @p root. @return NULL, or what is wrong with one. */
const char *course_load(pool *p, const char *root, course *c);
/** Finds what the user means by @p ids: exercises, lessons by name or number, or the paths of
 *  either. No IDs mean everything.
 *  @return NULL, or a message that names a mistyped ID and the nearest real one. */
const char *course_select(pool *p, const course *c, const string_list *ids, exercise_list *chosen);
/** @return Those of @p among that the course had by @p edition. */
exercise_list course_up_to_edition(pool *p, const exercise_list *among, int edition);
/** @return The number with which @p id begins, or -1. */
long lesson_number_in(const char *id);
/** @return The first lesson that teaches @p topic, or NULL. */
const lesson *course_lesson_on(const course *c, const char *topic);

/** Adds the exercise @p id, which is LESSON/NAME, to the course. The lesson is one of @p c, by name
 *  or number, or a new one such as "50-my-topic". No file that exists is replaced.
 *  @p id is replaced by the whole ID, and @p written gets the files, from the course's root.
 *  Unless @p program is NULL, the exercise is the port of that C file.
 *  @return NULL, or why that cannot be done. */
const char *scaffold_exercise(pool *p, const setup *s, const course *c, const char *program,
                              const char **id, string_list *written);
