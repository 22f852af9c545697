/** @file time_words.h
 *  @brief Predicted times, and what limits them, in words for a student. */
#pragma once
#include "base/pool.h"
#include "findings/prediction.h"

typedef struct {
    const char *label;  /**< Of a bar, in at most 15 columns. */
    const char *cause;  /**< It follows "limited by". */
    const char *remedy; /**< A sentence. */
} resource_words;

extern const resource_words words_of_resources[RESOURCE_COUNT];

/** @return What limits a launch once it has started. */
resource limit_of_work(const prediction *time);
/** @return Such as "4.2 µs" or "131 ms". */
const char *time_in_words(pool *p, double ns);
/** @return The resident warps, as a percentage of the most that a processor holds. */
double occupancy_percent(const prediction *time);
/** @return What keeps the occupancy from being higher, such as "its registers"; NULL if it is full.
 */
const char *occupancy_holder(const prediction *time);
