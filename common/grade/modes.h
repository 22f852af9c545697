/** @file modes.h
 *  @brief The four things that `warpup grade` does, once its command line has been read. */
#pragma once
#include "grade/grading.h"

/** The most tasks. Slurm's own default allows no more. */
#define SLURM_TASK_LIMIT 1000

/** What the command line says besides that which is in ::grading. Strings may be NULL. */
typedef struct {
    const char *out; /**< As it was typed. */
    const char *secret_file, *sandbox;
    const char *student;  /**< From `--student` or `--replay`. */
    report_format format; /**< With `--one`. */
    size_t job_count;
    unsigned long long task;
    bool names_exercises; /**< By an option, or by being in a workspace. */
    bool uses_slurm;
    bool wants_similarity;
    string_list for_sbatch;
    string_list variant_names; /**< From `--variant-of`. */
} grade_request;

/** How it ended. All is well if every member is zero. */
typedef struct {
    const char *mistake; /**< What is wrong with the request or the input. */
    const char *trouble; /**< What is wrong with the machine. */
    bool has_blanks;
    bool differs; /**< A replay reached another grade. */
} grade_outcome;

/** Grades a class, here or through Slurm, and writes the teacher's files. */
grade_outcome grade_class(grading *g, const grade_request *request);
grade_outcome grade_task(grading *g, const grade_request *request);
grade_outcome grade_replay(grading *g, const grade_request *request);
grade_outcome grade_one(grading *g, const grade_request *request);
/** Submits a Slurm job array for the saved state, with @p options for sbatch, and waits for it.
 *  @return NULL, or why it left students ungraded. */
const char *slurm_grade(const grading *g, const roster *class, const string_list *options);
