/** @file timeline.h
 *  @brief When each piece of work would start and end on a card. See
 *         docs/time-model.md.
 *
 *  Times are in nanoseconds since the program began. The host's own code takes none. Each function
 *  accepts a NULL timeline, and then does nothing. */
#pragma once
#include "sim/checks/order.h"
#include "sim/exec/nesting.h"
#include "sim/timeline/pieces.h"

typedef struct timeline timeline;

/** An operation, from its call to its end. Start from `{0}`, and set the first two. */
typedef struct {
    overhead overhead;
    transfer_size transfer;
    double issued_ns, start_ns, end_ns;
    uint64_t last_before_event; /**< A timed event stands between it and work up to this. */
    size_t *last_in_stream;     /**< Of its family: a nesting::number for each nesting::stream. */
    struct grid_time *grids;
    size_t stream_count, grid_count;
} timed_work;

timeline *timeline_create(void);
/** After a reset, work is numbered from 1 again. */
void timeline_restart_numbers(timeline *t);

/* The host's side. */

double timeline_host_ns(const timeline *t);
void timeline_hold_host(timeline *t, double ns);
/** The host waits for all in @p clock, which must have run. */
void timeline_wait(timeline *t, const stream_clock *clock);
/** The host records an event in @p track. @p is_timed: it is not just for waiting on. */
void timeline_record(timeline *t, unsigned track, bool is_timed);
/** The nodes that are issued next belong to one launch of a graph. */
void timeline_launch_graph(timeline *t);
/** The next of them begins a branch. */
void timeline_branch(timeline *t);
void timeline_issue(timeline *t, timed_work *w, const stream_work *work);
/** @return What it costs the host to make that allocation, or to free it. */
double timeline_allocation_ns(timeline *t, const allocation *a, bool is_freed);

/* The card's side. */

/** Places @p w after all in @p after, which must have run. */
void timeline_begin(timeline *t, timed_work *w, const stream_clock *after);
/** Adds a grid of its family, or for a library's call a piece with no nesting. */
void timeline_add(timeline *t, timed_work *w, piece p, const nesting *n);
void timeline_end(timeline *t, timed_work *w, const stream_work *work);

/** @return When all in @p clock is done. */
double timeline_done_ns(const timeline *t, const stream_clock *clock);
/** @return When both the host and the card are done with all so far. */
double timeline_latest_ns(const timeline *t);
