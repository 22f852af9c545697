/** @file variant.h
 *  @brief A lesson as one student has it.
 *
 *  A variant is a copy of the lesson's two folders, rewritten, in a folder of the cache that is
 * laid out like a course. So the rest of Warpup reads it as it would any lesson. */
#pragma once
#include "course/course.h"
#include "course/variant_rules.h"

/** Fills @p made, which must not move afterwards, with the lesson of @p e as it is in @p variant of
 *  @p e. Exercises with other choices stay as they are in public.
 *  @return NULL, or what is wrong with the lesson or the cache. */
const char *variant_make(pool *p, const setup *s, const exercise *e, size_t variant, lesson *made);
/** Turns the lessons of @p wanted into the variants of @p holder, or back into the public ones if
 *  that is NULL. Pointers to lessons and exercises stay good. @return As variant_make(). */
const char *variants_give(pool *p, const setup *s, course *c, const exercise_list *wanted,
                          const variant_holder *holder);
/** @return @p s, with the folder that holds the `lessons/` and `solutions/` of @p l as its root. */
const setup *variant_site(pool *p, const setup *s, const lesson *l);
/** As setup_nearest_copy(), for a file of @p l. */
const char *variant_nearest_copy(pool *p, const setup *s, const lesson *l, const char *relative);
/** @return The absolute path of the page of @p e: the workspace's copy, if it has one. */
const char *variant_page(pool *p, const setup *s, const exercise *e);
/** @return The lesson whose headers an answer to @p l is compiled with. That is the public one if
 *  they are the same, so that a file is compiled once for all such variants. */
const lesson *variant_headers(const lesson *l);

/** What the last line of a student's starter says of it. Both are NULL if there is no such line. */
typedef struct {
    const char *name;
    const char *code; /**< It differs with the secret, and with the alternatives taken. */
} variant_label;

/** @return @p label as a comment for the file of @p e. */
const char *variant_label_line(pool *p, const exercise *e, variant_label label);
/** @return The label in the file @p path, wherever the student has moved it. */
variant_label variant_label_of(pool *p, const char *path);
/** @return NULL, or a sentence that says for whose variant the file @p path was begun, if that is
 *  not the one that @p e now is. A file without a label gives NULL. */
const char *variant_mismatch(pool *p, const exercise *e, const char *path);
