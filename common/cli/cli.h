/** @file cli.h
 *  @brief What the commands of `warpup` share. */
#pragma once
#include "base/files.h"
#include "base/terminal.h"
#include "report/report.h"
#include "workspace/progress.h"
#include "workspace/workspace.h"

typedef enum {
    STATUS_OK,
    STATUS_FOUND,  /**< Something failed or was found. */
    STATUS_USAGE,  /**< The command line or the input is bad. */
    STATUS_BROKEN, /**< The set-up is broken, or the simulator lacks something. */
} exit_status;

typedef struct {
    pool memory;           /**< Lasts to the end. */
    const char *command;   /**< "warpup", or its path if it is not on PATH. */
    setup site;            /**< Valid unless #trouble is set. */
    course lessons;        /**< Valid unless #trouble is set. */
    const char *trouble;   /**< Why one of those could not be loaded, or NULL. */
    report_context report; /**< Points at the members above. */
} cli;

/** How the commands that guide a student check the student's files. */
#define CLI_OWN_FILES ((check_options){.seed = 1, .limits = CHECK_LIMITS, .may_remember = true})

/** Prints "warpup: " and a message on stderr, and exits with @p status. */
_Noreturn void cli_exit(exit_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/** Exits with ::STATUS_USAGE, unless @p mistake is NULL. */
void cli_refuse(const char *mistake);
/** Exits with ::STATUS_BROKEN, unless @p trouble is NULL. */
void cli_give_up(const char *trouble);
/** Prints both on stderr, unless @p trouble is NULL. */
void cli_warn(const char *consequence, const char *trouble);
void cli_require_setup(const cli *c);
void cli_require_workspace(cli *c, const exercise_list *chosen);
/** Says on stderr if the file of @p v was begun for another variant, or has lost its label. */
void cli_warn_of_other_variant(cli *c, const verdict *v);
/** @return The workspace's `assignment.ini`, or the defaults outside one. It is read when it is
 *  first wanted, so a mistake in it stops only the commands that use it. */
const assignment *cli_assignment(cli *c);
/** @return What is to be graded: @p file, or else the workspace's assignment; with the exercises
 *  @p ids in place of its own. Either may be NULL. Exits on a mistake. */
assignment cli_rules(cli *c, const char *file, const char *ids);
/** @return The exercises that the student is to do: in a clone, all of them. */
exercise_list cli_exercises(cli *c);
/** @return @p ids, with the ID of each lesson or exercise that is given by its path. */
string_list cli_plain_ids(cli *c, const string_list *ids);
/** @return The exercises that @p ids name. Exits if one is mistyped. */
exercise_list cli_select(cli *c, const string_list *ids);
/** @return The one exercise that @p ids name; of a lesson, or with no ID, the first unfinished one.
 *  Exits if there is none. @p command is for the message. */
const exercise *cli_select_one(cli *c, const char *command, const string_list *ids);
/** As cli_select_one(), for a command that works on the student's own file. */
const exercise *cli_select_own(cli *c, const char *command, const string_list *ids);
const char *cli_own_path(cli *c, const exercise *x);
/** @return A starter or a solution, with its size in @p size_bytes unless that is NULL. Exits if it
 *  cannot be read. */
const char *cli_read_course_file(cli *c, const char *path, size_t *size_bytes);
/** Checks the student's file as ::CLI_OWN_FILES says, and saves the progress. */
verdict cli_check_own_file(cli *c, const exercise *x);
/** As setup_scratch_folder(), but it exits on a failure. */
const char *cli_scratch_folder(cli *c);
void cli_print_debrief_path(cli *c, const exercise *x);
/** For NULL, it says how to get a picture. */
void cli_print_picture_path(const char *path);
void cli_record_progress(cli *c, const verdict *v);
void cli_print_progress(cli *c);
/** Prints what to ask about the finding in @p v, and the hints up to @p step; 0 is the next. */
void cli_give_hints(cli *c, const verdict *v, size_t step);
void cli_record_hint_step(cli *c, const exercise *x, size_t step);

/* A command takes the words after its name, up to a NULL. */

exit_status command_calibrate(cli *c, char **words);
exit_status command_check(cli *c, char **words);
exit_status command_bench(cli *c, char **words);
exit_status command_compare(cli *c, char **words);
exit_status command_editor(cli *c, char **words);
exit_status command_exec(cli *c, char **words);
exit_status command_export(cli *c, char **words);
exit_status command_grade(cli *c, char **words);
exit_status command_init(cli *c, char **words);
exit_status command_demo(cli *c, char **words);
exit_status command_doctor(cli *c, char **words);
exit_status command_hint(cli *c, char **words);
exit_status command_list(cli *c, char **words);
exit_status command_reset(cli *c, char **words);
exit_status command_run(cli *c, char **words);
exit_status command_sectors(cli *c, char **words);
exit_status command_solution(cli *c, char **words);
exit_status command_status(cli *c, char **words);
exit_status command_new(cli *c, char **words);
exit_status command_try(cli *c, char **words);
exit_status command_watch(cli *c, char **words);
