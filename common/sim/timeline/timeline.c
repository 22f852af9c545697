#include "sim/timeline/timeline.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"

/* More than the load remembers, so the host is long past those that are dropped. */
enum { MOST_ENDINGS = 8192 };
/* The driver takes pages from the card, and parts them among small buffers. */
enum { SMALL_BUFFER_BYTES = 1 << 20, PAGE_BYTES = 2 << 20, BUFFER_ALIGNMENT = 512 };

typedef struct {
    uint64_t number;
    double ns;
    engine engine;
} ending;

typedef struct grid_time {
    double own_end_ns, end_ns; // The second is with its descendants so far.
} grid_time;

struct timeline {
    double host_ns, card_ns, graph_issued_ns;
    load_history load;
    struct track {
        ending *endings;
        size_t count;
        uint64_t last_before_event; // The number of the latest work when one was last recorded.
    } tracks[TRACKS];
    uint64_t last_number;
    size_t small_bytes;
};

static const card *const c = &sim_settings.card;

timeline *timeline_create(void)
{
    return alloc_zeroed(1, sizeof(timeline));
}

void timeline_restart_numbers(timeline *t)
{
    for (size_t i = 0; t && i < TRACKS; i++)
        t->tracks[i].count = t->tracks[i].last_before_event = t->last_number = 0;
}

/* Returns the last that the track had up to that number, or NULL. */
static const ending *ending_of(const struct track *track, uint64_t number)
{
    size_t low = 0, high = track->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (track->endings[middle].number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &track->endings[low - 1] : NULL;
}

double timeline_done_ns(const timeline *t, const stream_clock *clock)
{
    double ns = 0;
    for (size_t i = 0; t && i < TRACKS; i++) {
        const ending *e = ending_of(&t->tracks[i], clock->of[i]);
        ns = e ? MAX(ns, e->ns) : ns;
    }
    return ns;
}

double timeline_latest_ns(const timeline *t)
{
    return t ? MAX(t->host_ns, t->card_ns) : 0;
}

/* ---- The host ---- */

double timeline_host_ns(const timeline *t)
{
    return t ? t->host_ns : 0;
}

void timeline_hold_host(timeline *t, double ns)
{
    if (t)
        t->host_ns += ns;
}

/* Recording the first event and launching are both within what two events around a launch show. */
static double record_ns(void)
{
    return MIN(c->event_issue_ns, MAX(c->launch_ns - c->launch_issue_ns, 0));
}

/* The card's constant is what a wait adds to the time between two events. */
void timeline_wait(timeline *t, const stream_clock *clock)
{
    double done_ns = timeline_done_ns(t, clock);
    if (done_ns > 0)
        t->host_ns = MAX(t->host_ns, done_ns + record_ns() + c->wait_ns);
}

void timeline_record(timeline *t, unsigned track, bool is_timed)
{
    timeline_hold_host(t, record_ns());
    if (t && is_timed)
        t->tracks[track].last_before_event = t->last_number;
}

void timeline_launch_graph(timeline *t)
{
    if (t)
        t->graph_issued_ns = t->host_ns;
    timeline_hold_host(t, c->graph_issue_ns);
}

void timeline_branch(timeline *t)
{
    if (t)
        t->graph_issued_ns += c->branch_ns;
}

void timeline_issue(timeline *t, timed_work *w, const stream_work *work)
{
    if (!t || w->overhead.engine == ENGINE_NONE)
        return;
    if (work->is_node)
        w->overhead =
            (overhead){w->overhead.engine, c->graph_ns, 0,
                       w->overhead.engine == ENGINE_KERNELS ? c->node_gap_ns : w->overhead.gap_ns};
    w->issued_ns = work->is_node ? t->graph_issued_ns : t->host_ns;
    t->last_number = MAX(t->last_number, work->number);
    // Other streams wait for the default stream's events too.
    w->last_before_event =
        MAX(t->tracks[work->track].last_before_event, t->tracks[0].last_before_event);
    t->host_ns += MIN(w->overhead.issue_ns, w->overhead.alone_ns);
}

double timeline_allocation_ns(timeline *t, const allocation *a, bool is_freed)
{
    if (!t || a->pool)
        return 0;
    size_t size_bytes = a->memory.size_bytes, pages = howmany(t->small_bytes, PAGE_BYTES);
    double ns = is_freed ? c->free_ns : c->allocation_ns;
    if (allocation_is_on_host(a))
        return ns + (is_freed ? 0 : (double)size_bytes / c->pinning_gb_s);
    if (size_bytes > SMALL_BUFFER_BYTES)
        return ns;
    size_bytes = roundup(size_bytes, BUFFER_ALIGNMENT);
    t->small_bytes += is_freed ? -MIN(size_bytes, t->small_bytes) : size_bytes;
    return howmany(t->small_bytes, PAGE_BYTES) == pages ? c->small_allocation_ns : ns;
}

/* ---- The card ---- */

static double place_piece(timeline *t, piece p, double *start_ns)
{
    double end_ns = load_place(&t->load, &p, start_ns);
    t->host_ns = MAX(t->host_ns, t->load.start_ns); // A full queue holds up the host.
    return end_ns;
}

/* A copy engine is taken during the gap too, even if the copy before was another stream's. */
static void place_transfer(timeline *t, timed_work *w)
{
    piece p = piece_of_transfer(w->transfer);
    double gap_ns = w->overhead.engine == ENGINE_KERNELS ? 0 : w->overhead.gap_ns;
    p.ns += gap_ns;
    for (card_part part = PART_UPLOADER; part <= PART_DOWNLOADER; part++)
        p.needs_ns[part] += p.needs_ns[part] > 0 ? gap_ns : 0;
    w->start_ns -= gap_ns;
    w->end_ns = place_piece(t, p, &w->start_ns);
    w->start_ns += gap_ns;
}

void timeline_begin(timeline *t, timed_work *w, const stream_clock *after)
{
    if (!t)
        return;
    const overhead *o = &w->overhead;
    w->start_ns = o->engine ? w->issued_ns + o->alone_ns - record_ns() : 0;
    for (size_t i = 0; i < TRACKS; i++) {
        const ending *e = ending_of(&t->tracks[i], after->of[i]);
        if (!e)
            continue;
        double gap_ns = e->number <= w->last_before_event                  ? o->alone_ns
                        : e->engine && o->engine && e->engine != o->engine ? c->handover_ns
                                                                           : o->gap_ns;
        w->start_ns = MAX(w->start_ns, e->ns + gap_ns);
    }
    w->end_ns = w->start_ns;
    if (w->transfer.size_bytes)
        place_transfer(t, w);
}

static grid_time *time_of(timed_work *w, size_t number)
{
    while (w->grid_count <= number)
        (void)ARRAY_PUSH(w->grids, w->grid_count);
    return &w->grids[number];
}

/* Where in its parent the launch came is not kept, so it is taken to be the last thing done. */
static double child_ready_ns(timed_work *w, const nesting *n)
{
    grid_time parent = *time_of(w, n->parent->number);
    if (n->is_tail)
        return parent.end_ns + c->tail_ns;
    while (w->stream_count <= n->stream)
        (void)ARRAY_PUSH(w->last_in_stream, w->stream_count);
    size_t before = w->last_in_stream[n->stream];
    double earlier_ns = before ? time_of(w, before)->end_ns : 0;
    for (size_t i = 0; i < n->awaited_count; i++)
        earlier_ns = MAX(earlier_ns, time_of(w, n->awaited[i].number)->end_ns);
    w->last_in_stream[n->stream] = n->number;
    return MAX(parent.own_end_ns + c->child_ns, earlier_ns + c->child_gap_ns);
}

static void extend(timed_work *w, const nesting *n, double end_ns)
{
    grid_time *time = time_of(w, n->number);
    time->end_ns = MAX(time->end_ns, end_ns);
}

void timeline_add(timeline *t, timed_work *w, piece p, const nesting *n)
{
    if (!t)
        return;
    double start_ns = w->start_ns;
    if (n && n->parent) {
        piece starting = {c->child_issue_ns, {[PART_LAUNCHER] = c->child_issue_ns}};
        start_ns = child_ready_ns(w, n) - starting.ns;
        start_ns = place_piece(t, starting, &start_ns);
    }
    double end_ns = place_piece(t, p, &start_ns);
    w->end_ns = MAX(w->end_ns, end_ns);
    w->start_ns = n && n->parent ? w->start_ns : start_ns;
    if (n)
        *time_of(w, n->number) = (grid_time){end_ns, end_ns};
    // A chain of tails may be very long, so its middle is passed over.
    for (; n && n->parent; n = n->is_tail ? n->chain_start : n->parent) {
        extend(w, n->parent, end_ns);
        extend(w, n->is_tail ? n->chain_start : n, end_ns);
    }
}

void timeline_end(timeline *t, timed_work *w, const stream_work *work)
{
    if (!t)
        return;
    struct track *track = &t->tracks[work->track];
    if (!track->endings)
        track->endings = alloc_resize(NULL, MOST_ENDINGS, sizeof(ending));
    if (track->count == MOST_ENDINGS) {
        track->count /= 2;
        memcpy(track->endings, track->endings + track->count, track->count * sizeof(ending));
    }
    ending last = track->count ? track->endings[track->count - 1] : (ending){0};
    track->endings[track->count++] =
        (ending){MAX(work->number, last.number), MAX(w->end_ns, last.ns),
                 w->overhead.engine ? w->overhead.engine : last.engine};
    t->card_ns = MAX(t->card_ns, w->end_ns);
    free(w->grids);
    free(w->last_in_stream);
}
