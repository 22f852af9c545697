/** @file score.h
 *  @brief The parts that an answer passed, and their points. docs/scoring.md has the rules.
 *
 *  In each function, `verdicts` is what the judge said of the run `e`. */
#pragma once
#include "course/assignment.h"
#include "judge/evidence.h"

/** How far an answer got. Parts are counted in the order of ::credit_part, up to the first that is
 *  not passed; one that the exercise lacks counts as passed. */
typedef struct {
    int passed_count;      /**< By the answer. ::PART_COUNT is a pass. */
    int starter_count;     /**< By the starter, at the same seed; 0 unless #knows_starter. */
    int step_count;        /**< The budgets of a port that hold, up to the first that does not. */
    bool knows_starter;    /**< The starter is run only if that can change the score. */
    bool results_are_lost; /**< Between two runs: the first showed wrong results, or void ones. */
    bool brings_inputs_to_host; /**< As costs_show_work_on_host() says. */
    const char *obstacle; /**< What stopped the answer, if its findings do not say; or NULL. */
} credit;

/** @return Whether @p x has @p part. Plain C has no device, and some exercises have no budget. */
bool score_has_part(const exercise *x, credit_part part);
/** @return The weight of @p part. A port's budgets are steps, and each has the whole weight. */
int score_weight(const assignment *rules, const exercise *x, credit_part part);
/** @return Whether @p earned, which is no pass, has points unless the starter gets as far. */
bool score_may_earn_part(const assignment *rules, const exercise *x, const credit *earned);
/** @return The whole points that @p earned is worth: all of them only for a pass. */
int score_points(const assignment *rules, const exercise *x, const credit *earned);
/** @return A sentence or two on how far @p earned got; "" if the findings tell all. */
const char *score_explain(pool *p, const assignment *rules, const exercise *x,
                          const credit *earned);

/** How credit::obstacle begins when only the second run met a wrong result. */
#define WRONG_ON_SECOND_RUN "The results are wrong"

credit parts_after_first_run(pool *p, const exercise *x, const evidence *e, const records *verdicts,
                             const findings *found);
/** @return Whether a run through every case could show more than the first, @p e, has shown. That
 *  kernels did the work is worth a run by itself only if @p pays_for_device_work. */
bool parts_need_second_run(const evidence *e, const records *verdicts, bool pays_for_device_work);
/** @return What both runs have shown. @p first is from parts_after_first_run(). */
credit parts_after_second_run(pool *p, const exercise *x, const evidence *e,
                              const records *verdicts, const credit *first);

/** Stores what the runs have shown in a cache file. @return Whether that worked. */
bool parts_save(pool *p, const credit *earned, const findings *found, const char *path);
/** @return Whether @p path held all that parts_save() writes. If not, nothing is set. */
bool parts_load(pool *p, const char *path, credit *earned, findings *found);
