/** @file budget.h
 *  @brief A limit on what the simulator counts, as a manifest states it. */
#pragma once
#include "kit/records.h"
#include "sim/report/counters.h"

typedef struct {
    double factor;     /**< Not negative. */
    const char *input; /**< The whole-number input or the counter that it multiplies, or NULL. */
} budget_term;

/** What a budget limits. All but the first are of each kernel, and need the model of the card. */
typedef enum {
    LIMIT_COUNTS,
    LIMIT_REGISTERS,
    LIMIT_SPILLS,
    LIMIT_LOCAL,
    LIMIT_OCCUPANCY
} budget_subject;

/** The counter that a manifest calls `predicted_time`. */
#define COUNTER_OF_TIME COUNTER_ELAPSED_NS

/** `[PART:] COUNTER + ... <= NUMBER * NAME + ... + NUMBER` */
typedef struct {
    const char *part;           /**< The part of a trial that it limits; NULL for each. */
    bool counts[COUNTER_COUNT]; /**< The counters that are added up. */
    const char *limit_text;     /**< The right side, as written. */
    budget_term *terms;         /**< The right side. */
    size_t term_count;
    const char *advice; /**< For a student who misses it, or NULL. */
    budget_subject subject;
} budget;

/** `"WORDS" if [PART:] COUNTER + ... > LIMIT`, or `<`: a sign that an answer avoids the lesson. */
typedef struct {
    budget measure; /**< Its advice is the words. */
    bool is_lack;   /**< It holds below the limit, and not above it. */
} off_topic_rule;

/** Fills @p b from @p line. @return NULL, or what is wrong with the line. */
const char *budget_parse(pool *p, const char *line, budget *b);
/** Likewise. */
const char *off_topic_parse(pool *p, const char *line, off_topic_rule *rule);
bool budget_is_on_time(const budget *b);
/** @return Whether times must be predicted for it. It then holds for the last case alone. */
bool budget_needs_model(const budget *b);
/** @return Whether its limit depends on the reference solution. */
bool budget_needs_reference(const budget *b);
uint64_t budget_spent(const budget *b, const counters *spent);
/** Works out the limit for one trial of @p cases, in which @p spent was counted, rounded down.
 *  @p by_reference is what the reference solution spent there, or NULL.
 *  @return NULL, or a name that is neither an input of the trial nor a counter. */
const char *budget_limit(const budget *b, const records *cases, int trial, const counters *spent,
                         const counters *by_reference, uint64_t *limit);
