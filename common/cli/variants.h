/** @file variants.h
 *  @brief Which variants the commands work on. */
#pragma once
#include "cli/cli.h"
#include "course/variant.h"

#define STUDENT_HELP "That student's variants of the exercises"

/** In a student's workspace, turns the lessons into that student's, unless @p command needs the
 *  public ones. A failure goes to cli::trouble. */
void cli_take_workspace_variants(cli *c, const char *command);
/** @return Whose variants @p name means under @p rules, which may be NULL. Exits on a mistake. */
variant_holder cli_variant_holder(cli *c, const assignment *rules, const char *name);
/** Turns the lessons of @p chosen into the variants of @p name; or, if that is NULL, of the student
 *  whom @p rules name, if any. Exits on a mistake. */
void cli_take_variants(cli *c, const assignment *rules, const char *name,
                       const exercise_list *chosen);

/** Tests one file of @p x at @p seed_count seeds for `warpup try`, and says what is wrong. */
exit_status try_file(cli *c, const exercise *x, origin from, unsigned long long seed_count);
/** Tests the variants of @p x, whose public one has passed; or only @p named, unless it is NULL. */
exit_status try_variants(cli *c, const exercise *x, const char *named,
                         unsigned long long seed_count);
