/** @file init.h
 *  @brief Makes a workspace, or adds to one. docs/workspaces.md says what it gets. */
#pragma once
#include "workspace/init_plan.h"
#include "workspace/writer.h"

/** Fills @p plan for @p folder and the IDs in @p lessons, which may be NULL.
 *  A folder with no `assignment.ini` gets that of the file @p model, unless that is NULL.
 *  @return NULL, or what is wrong with them or with the folder's `assignment.ini`. */
const char *init_make_plan(pool *p, const course *c, const char *folder, const char *lessons,
                           const char *model, init_plan *plan);
/** Makes the folder @p name, and starts @p out on it. @return NULL, or why it will not do. */
const char *init_make_folder(pool *p, const setup *s, const char *name, writer *out);
/** Adds from @p source, a clean copy of the course, the lessons of @p exercises without harnesses,
 *  what they include, and the students' manual. Links to what is left out become plain words. */
void handout_add(writer *out, const char *source, const exercise_list *exercises);
void init_fill(writer *out, const setup *s, const init_plan *plan, bool with_solutions);
