/** @file choice.h
 *  @brief The ways in which an exercise can differ from student to student. */
#pragma once
#include "base/pool.h"

/** With so many, one pair of students in 63 is alike. docs/variants.md has the arithmetic. */
#define VARIANTS_NEEDED 64

/** The choice that every exercise has, between "public" and "student". */
#define CHOICE_OF_ALL "any"

typedef struct {
    const char *name;
    string_list alternatives; /**< The first is what the course's own files say. */
} choice;

/** A variant is a number with a digit for each choice. Number 0 is the public one. */
typedef struct {
    choice *items;
    size_t count;
    const char *owner; /**< The name of the exercise that declared them. */
} choice_list;

/** Adds the choice @p value, as in "edge: clamp wrap mirror". @return NULL, or what is wrong. */
const char *choices_add(pool *p, choice_list *list, const char *value);
/** @return How many variants there are, with the public one. */
size_t choices_variant_count(const choice_list *list);
/** @return What @p variant grows by when the choice at @p index takes its next alternative. */
size_t choices_step(const choice_list *list, size_t index);
/** @return The alternative that @p variant takes for the choice at @p index. */
size_t choices_taken(const choice_list *list, size_t variant, size_t index);
/** @return Words such as "edge=wrap,order=rows". */
const char *choices_describe(pool *p, const choice_list *list, size_t variant);
/** Reads such @p words, in which a choice that is left out stays as it is in public.
 *  @return NULL, or what is wrong with them. */
const char *choices_read(pool *p, const choice_list *list, const char *words, size_t *variant);
