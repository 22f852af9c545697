/** @file report.h
 *  @brief Shows findings and verdicts, as text for people and as JSON for scripts. */
#pragma once
#include <stdio.h>

#include "base/json.h"
#include "check/check.h"

/** The verdicts of one `warpup check` on one backend. */
typedef struct {
    check_options options; /**< How they were reached. */
    verdict *verdicts;     /**< In the course's order. */
    size_t verdict_count;  /**< Of #verdicts. */
} check_report;

/** What a report needs besides its subject. */
typedef struct {
    pool *memory;          /**< For its strings. */
    const setup *site;     /**< To shorten paths. */
    const course *lessons; /**< To name the lesson on a finding's topic. */
    const char *command;   /**< How the user starts `warpup`. */
} report_context;

/** @return The shell command `warpup VERB ID`, for exercise @p x. */
const char *report_command(const report_context *c, const char *verb, const exercise *x);
/** @return The shell command that reaches the verdict on @p x again. */
const char *report_repeat_command(const report_context *c, const check_options *options,
                                  const exercise *x);

/** Prints each finding like a compiler's error, with its source line. */
void report_text_findings(const report_context *c, FILE *out, const findings *list);
/** Prints one verdict: a line if it passed, and otherwise its findings and what to do next. */
void report_text_verdict(const report_context *c, FILE *out, const check_options *options,
                         const verdict *v);
/** Prints a verdict that failed in one line, with the kind of its first finding. */
void report_text_brief(FILE *out, const verdict *v);
/** Prints how many passed, and where. */
void report_text_summary(FILE *out, const check_report *report);

/** Adds the array "findings". Paths below @p base are given from there. */
void report_json_findings(const report_context *c, json *j, const findings *list, const char *base);
/** Prints the JSON of `warpup check`. @p also_on_gpu may be NULL. */
void report_json_check(const report_context *c, FILE *out, const check_report *report,
                       const check_report *also_on_gpu);
