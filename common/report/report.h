/** @file report.h
 *  @brief Shows findings and verdicts, as text for people, as JSON for scripts, and in the
 *  formats of classroom platforms.
 *
 *  Where setup::confined is set, the reader is a student on another machine. A report then shows
 *  none of this machine's paths, and quotes no file but the answer. */
#pragma once
#include "base/json.h"
#include "judge/check.h"

/** Of the feedback on one exercise, in a platform's format. */
#define FEEDBACK_LIMIT_BYTES 32000
/** Of one list, as text for people. */
#define TEXT_FINDING_LIMIT 10

typedef struct check_report {
    check_options options;
    verdict *verdicts; /**< In the course's order. */
    size_t verdict_count;
    const char *note; /**< To the student, on the submission as a whole; or NULL. */
    const struct check_report *on_gpu; /**< Of what passed here and then ran on a card; or NULL. */
} check_report;

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON, /**< Warpup's own. */
    FORMAT_JUNIT,
    FORMAT_GITHUB,       /**< Text with the workflow commands of GitHub Actions. */
    FORMAT_GCC,          /**< Text whose findings read as errors of gcc do. */
    FORMAT_GRADESCOPE,   /**< Gradescope's `results.json`. */
    FORMAT_PRAIRIELEARN, /**< PrairieLearn's `results.json`. */
    FORMAT_CLASSROOM50   /**< Classroom 50's `result.json`. */
} report_format;

/** The name of each ::report_format, in order. */
#define REPORT_FORMAT_NAMES "text, json, junit, github, gcc, gradescope, prairielearn, classroom50"

typedef struct {
    int score;
    int max_score;
    size_t passed_count;
    size_t failed_count;
    size_t unjudged_count; /**< Exercises that are errors, or not yet reached. */
    size_t blank_count;    /**< Those of them that are worth points. */
} report_totals;

typedef struct {
    pool *memory;
    const setup *site;     /**< To shorten paths. */
    const course *lessons; /**< To name the lesson on a finding's topic. */
    const char *command;   /**< How the user starts `warpup`. */
    bool imitates_gcc;     /**< Text is for an editor's or a CI's problem matcher. */
} report_context;

check_report report_pending(pool *p, check_options options, const exercise_list *set);
/** Writes the whole of @p report. ::FORMAT_GITHUB also adds a table to the file that
 *  GITHUB_STEP_SUMMARY names, but only once no verdict is pending. */
void report_write(const report_context *c, FILE *out, report_format format,
                  const check_report *report);
/** @return Whether @p v leaves points undecided, so that there is no final score. */
bool report_is_blank(const verdict *v);
report_totals report_add_up(const check_report *report);
/** @return @p v as its reader may see it. That is @p v itself unless answers are confined. */
verdict report_for_reader(const report_context *c, const verdict *v);
/** @return The path of the answer in @p v from the top of a workspace, if it lies in one. */
const char *report_answer_path(const report_context *c, const verdict *v);

/** @return The shell command `warpup VERB ID`, for exercise @p x. */
const char *report_command(const report_context *c, const char *verb, const exercise *x);
/** @return The shell command that reaches the verdict on @p x again. */
const char *report_repeat_command(const report_context *c, const check_options *options,
                                  const exercise *x);

/** @return The text of that line, or "" if there is none. */
const char *report_source_line(pool *p, const char *path, int number);
/** Prints each finding like a compiler's error, with its source line. */
void report_text_findings(const report_context *c, FILE *out, const findings *list);
/** Prints one verdict: a line if it passed, and otherwise its findings and what to do next. */
void report_text_verdict(const report_context *c, FILE *out, const check_options *options,
                         const verdict *v);
/** Prints a verdict that failed in one line, with the kind of its first finding. */
void report_text_brief(FILE *out, const verdict *v);
/** @return What report_text_verdict() prints, cut to about @p limit_bytes. */
const char *report_text_feedback(const report_context *c, const check_options *options,
                                 const verdict *v, size_t limit_bytes);
/** @return The gist of @p v in one short line: "passed", its first finding, or why it has none. */
const char *report_text_headline(const report_context *c, const verdict *v);
/** @return The note of @p report, and then what report_text_summary() prints. */
const char *report_text_overview(const report_context *c, const check_report *report);
void report_text_summary(FILE *out, const check_report *report);

/** Adds the arrays "findings" and "notes". Paths below @p base are given from there. */
void report_json_findings(const report_context *c, json *j, const findings *list, const char *base);

/* The cases of report_write(). Those that take JSON fill its top object. */

void report_junit(const report_context *c, FILE *out, const check_report *report);
void report_github(const report_context *c, FILE *out, const check_report *report);
void report_json(const report_context *c, json *j, const check_report *report);
void report_gradescope(const report_context *c, json *j, const check_report *report);
void report_prairielearn(const report_context *c, json *j, const check_report *report);
/** With the identity that Classroom 50's runner puts in the environment. */
void report_classroom50(const report_context *c, json *j, const check_report *report);

/** For `--profile`: the predicted times, and then the counts. See docs/profile.md. */
void profile_print(const report_context *c, FILE *out, const sim_report *report);
void profile_json(const report_context *c, json *j, const sim_report *report);
void profile_json_counters(json *j, const counters *spent, counter_id first, counter_id last);
