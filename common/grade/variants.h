/** @file variants.h
 *  @brief Which variant a submission is judged by, and with which cases. */
#pragma once
#include "grade/grading.h"

/** Turns the course into the variants of @p name, unless that is NULL.
 *  @return NULL, or why that failed. */
const char *grading_take_variants(const grading *g, const char *name);
/** As intake_take(), for the student with these @p names, whose variants the course then is.
 *  They are those of the first name, unless the answers were begun under another. */
intake grading_take_in(const grading *g, const string_list *names, const handed_files *parts,
                       const char *folder);
/** @return The names under which @p who may have been given a workspace. */
string_list grading_names_of(const grading *g, const student *who);
/** Makes the seed of @p how depend on the answers to @p set too, if the assignment has variants. */
void grading_freshen_seed(const grading *g, const exercise_list *set, check_options *how);
/** @return NULL, or a line for the student and the teacher: the answer to @p x in @p folder may
 *  have been written for another variant. */
const char *grading_variant_remark(const grading *g, const exercise *x, const char *folder,
                                   verdict_status status);
/** @return @p lines, which may be NULL, and then @p line unless that is NULL. */
const char *grading_add_line(pool *p, const char *lines, const char *line);
