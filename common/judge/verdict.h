/** @file verdict.h
 *  @brief What a check is asked to do, and what it concludes. */
#pragma once
#include "judge/answer.h"
#include "judge/reference.h"
#include "judge/score.h"
#include "judge/warp_sample.h"

typedef struct {
    backend target; /**< A card compares results, and counts nothing. */
    origin from;
    unsigned long long seed; /**< For the cases and the order of threads. */
    run_limits limits;
    bool may_remember;       /**< Whether an earlier verdict on the same program will do. */
    bool samples_warp;       /**< Whether to fill verdict::sample. Not with #may_remember. */
    const assignment *rules; /**< What exercises are worth; NULL for the defaults. */
    int only_case;  /**< From 1: the one case to run, for no score. Not with #may_remember. */
    bool is_traced; /**< Whether to fill verdict::trace. Not with #may_remember. */
    const char *student, *rules_file; /**< As typed, or NULL: for the command that repeats it. */
    bool is_profiled;                 /**< Whether to fill verdict::profile. */
    const reference *yardstick;       /**< check_exercise() sets it, if a budget needs it. */
    reference *measured;              /**< If not NULL, it is filled, and no budget is judged. */
} check_options;

typedef enum {
    VERDICT_PASSED, /**< Right results, no finding, within budget. */
    VERDICT_FAILED, /**< There are findings. */
    VERDICT_ERROR   /**< Warpup could not judge it. */
} verdict_status;

/** Of the first case that failed; or else of the only one, or the last. */
typedef struct {
    bool was_tried;
    int case_number;
    const char *case_title;
    const char *recorded; /**< See execution::trace. */
} case_trace;

typedef struct {
    const exercise *subject;
    answer file; /**< The file that was taken as its answer. */
    verdict_status status;
    int score;
    int max_score;         /**< 0 on a card, since only the simulator scores. */
    findings found;        /**< Causes first. */
    const char *warnings;  /**< From the compiler. Never NULL. */
    const char *trouble;   /**< What is broken, if that is the reason for an error; or NULL. */
    warp_sample sample;    /**< Empty unless it was asked for. */
    credit credit;         /**< The parts behind #score. */
    bool timed_out;        /**< The wall clock ended a run, which a busy machine can cause. */
    bool ends_small;       /**< Its last case cannot show who did the work. It is not cached. */
    bool is_pending;       /**< It is not yet reached. The status is then ::VERDICT_ERROR. */
    string_list cases;     /**< Their titles, under check_options::only_case. */
    const char *printed;   /**< Likewise what that case printed, if it passed; or NULL. */
    const char *case_help; /**< Likewise how to run a port's case by hand; or NULL. */
    bool has_fixed_inputs; /**< Of a port's starter: another seed gives the same. It is not cached.
                            */
    case_trace trace;
    sim_report *profile;       /**< Of the only case or the last, or NULL. See sim_report_free(). */
    const char *profiled_case; /**< Its title. */
} verdict;

verdict verdict_pending(const exercise *x, const check_options *options);
/** Moves @p report, of the case called @p title, to verdict::profile, and adds its `slow` notes. */
void verdict_take_profile(pool *p, verdict *v, sim_report *report, const char *title);
const char *verdict_name(verdict_status status);
