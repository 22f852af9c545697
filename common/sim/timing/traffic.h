/** @file traffic.h
 *  @brief Plays a launch's sampled requests through the caches, in the order of a card. */
#pragma once
#include "sim/timing/tally.h"

/** It stays warm from one launch to the next. Start from `{0}`. */
typedef struct {
    cache sides[2]; /**< A line has its home in one, and a copy in the other if it is used there. */
} l2_cache;

/** Each adds its results to the instructions' tallies. */
void traffic_through_l1(tally *t, size_t shared_bytes);
void traffic_through_l2(tally *t, l2_cache *l2);

/** Leaves in L2 what a copy or a fill has written. */
void l2_write(l2_cache *l2, const allocation *a, size_t offset, size_t size_bytes);
void l2_destroy(l2_cache *l2);
