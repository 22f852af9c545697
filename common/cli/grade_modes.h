/** @file grade_modes.h
 *  @brief The four things that `warpup grade` does, once its command line has been read. */
#pragma once
#include "cli/cli.h"
#include "grade/grading.h"

/** What the command line says besides that which is in ::grading. Strings may be NULL. */
typedef struct {
    const char *out;         /**< As it was typed. */
    const char *secret_file; /**< From `--secret`. */
    const char *student;     /**< From `--student` or `--replay`. */
    report_format format;    /**< With `--one`. */
    size_t job_count;        /**< At least 1. */
    unsigned long long task; /**< From `--task`. */
    bool names_exercises;    /**< By an option, or by being in a workspace. */
    bool uses_slurm;         /**< From `--slurm`. */
    string_list for_sbatch;  /**< From `--sbatch`. */
    const char *sandbox;     /**< From `--sandbox`. */
} grade_request;

/** Grades a class, here or through Slurm, and writes the teacher's files. */
exit_status grade_class(grading *g, const grade_request *request);
/** Grades one task's share of a class, as a part of a Slurm job array. */
exit_status grade_task(grading *g, const grade_request *request);
/** Reaches one student's stored grade again. */
exit_status grade_replay(grading *g, const grade_request *request);
/** Grades one submission for a platform. */
exit_status grade_one(grading *g, const grade_request *request);
/** Finds the sandbox and says which it is, or exits. */
void grade_require_sandbox(grading *g, const grade_request *request);
