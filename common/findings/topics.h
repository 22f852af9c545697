/** @file topics.h
 *  @brief The subjects that a finding can name. The simulator knows no lessons: a lesson's manifest
 *         lists the topics that it teaches, and the reader of a report joins the two. */
#pragma once

#define TOPIC_NONE ""                           /**< Nothing to study. */
#define TOPIC_LAUNCH "launch"                   /**< Grids, blocks and their limits. */
#define TOPIC_BOUNDS_GUARD "bounds-guard"       /**< Spare threads and indices. */
#define TOPIC_DEVICE_MEMORY "device-memory"     /**< Allocating, copying and freeing. */
#define TOPIC_STREAMS "streams"                 /**< Pinned memory, streams and when to wait. */
#define TOPIC_LAYOUT "layout"                   /**< Alignment, and pointers inside structs. */
#define TOPIC_NESTED_POINTERS "nested-pointers" /**< Pointer tables, deep copies and pitches. */
#define TOPIC_COOPERATION "cooperation"         /**< Atomics, shared memory, barriers, shuffles. */
#define TOPIC_THRUST "thrust"                   /**< Giving ranges to Thrust and CUB. */
#define TOPIC_MEASURING "measuring"             /**< Timing, occupancy, divergence and graphs. */
