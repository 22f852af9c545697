/** @file personal.h
 *  @brief The part of `warpup init` that makes a workspace one student's. */
#pragma once
#include "course/variant_rules.h"
#include "workspace/init_plan.h"
#include "workspace/writer.h"

/** Turns the lessons of @p plan into the variants that @p rules give their student, and notes in
 *  @p plan the files that a former student's, or the public ones, leave behind in @p folder.
 *  @return NULL, or what is wrong with a lesson. */
const char *personal_plan(pool *p, const setup *s, course *c, const char *folder,
                          const variant_rules *rules, init_plan *plan);
/** Puts the variants' files in @p source, a copy of the course to be handed out, and takes the
 *  outdated ones out of the workspace. */
void personal_prepare(writer *out, const setup *s, const init_plan *plan, const char *source);
/** @return @p contents, an `assignment.ini`, with the student of @p plan in it. */
const char *personal_assignment(pool *p, const init_plan *plan, const char *contents);
