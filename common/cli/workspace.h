/** @file workspace.h
 *  @brief The student's workspace, as commands see it: its assignment, and what it holds. */
#pragma once
#include "check/assignment.h"
#include "cli/cli.h"

/** @return The workspace's `assignment.ini`, or the defaults outside one. It is read once, when it
 *  is first wanted, so a mistake in it stops only the commands that use it: they exit. */
const assignment *workspace_assignment(cli *c);
/** @return The exercises that the student is to do: in a clone, all of them. */
exercise_list workspace_exercises(cli *c);
/** @return Those of @p a that are set for the workspace @p folder. If @p a names no lessons, they
 *  are the ones that the folder holds, or all if it holds none. */
exercise_list workspace_exercises_in(pool *p, const assignment *a, const char *folder);
/** Exits, naming `warpup init`, unless the student has a place for the files of @p chosen. With
 *  NULL, any workspace or clone will do. */
void workspace_require(cli *c, const exercise_list *chosen);
/** As cli_select_one(), for a command that works on the student's own file. */
const exercise *workspace_select_one(cli *c, const char *command, const string_list *ids);
/** @return The ID of the lesson or exercise whose path in the workspace is @p id; else @p id. */
const char *workspace_id_of_path(cli *c, const char *id);
/** @return The absolute path of the reference solution of @p x, or NULL if there is none here. */
const char *workspace_solution(cli *c, const exercise *x);
/** Copies a file's @p bytes to `.warpup/saved/` of the workspace @p folder, as @p name with a
 * number before its extension. @return The path of the copy. Exits if it cannot be written. */
const char *workspace_keep_copy(cli *c, const char *folder, const char *name, const char *bytes,
                                size_t size_bytes);
