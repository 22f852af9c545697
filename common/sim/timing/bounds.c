/* From the demands of a launch to its time: how blocks fill the card, and how resources overlap. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"
#include "sim/timing/demands.h"

static const card *const c = &sim_settings.card;

/* Places that each take the next block when they are free. The first is free soonest. */
typedef struct {
    double *free_at;
    size_t count;
    double end;
} places;

static void give_to_first(places *p, double time)
{
    double end = p->free_at[0] + time;
    size_t at = 0;
    for (size_t child = 1; child < p->count; at = child, child = 2 * at + 1) {
        child += child + 1 < p->count && p->free_at[child + 1] < p->free_at[child];
        if (p->free_at[child] >= end)
            break;
        p->free_at[at] = p->free_at[child];
    }
    p->free_at[at] = end;
    p->end = MAX(p->end, end);
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The blocks that the card holds at once are dealt out in turn, whatever their work. */
static double imbalance_of(const tally *t)
{
    places processors = {alloc_zeroed(t->processor_count, sizeof(double)),
                         .count = t->processor_count};
    size_t dealt = MIN(t->block_count, t->processor_count * t->resident_blocks);
    double total = 0;
    for (size_t i = 0; i < t->block_count; i++)
        total += (double)t->blocks[i].slots;
    for (size_t i = 0; i < dealt; i++)
        processors.free_at[i % processors.count] += (double)t->blocks[i].slots;
    qsort(processors.free_at, processors.count, sizeof(double), compare_times);
    processors.end = processors.free_at[processors.count - 1];
    for (size_t i = dealt; i < t->block_count; i++)
        give_to_first(&processors, (double)t->blocks[i].slots);
    free(processors.free_at);
    return total > 0 ? processors.end * (double)processors.count / total : 1;
}

void demands_place_blocks(launch_demands *d, const tally *t, const launch *l, double near_scale,
                          double far_scale)
{
    places slots = {.count = MIN(t->block_count, t->processor_count * t->resident_blocks)};
    slots.free_at = alloc_zeroed(slots.count, sizeof *slots.free_at);
    double turn = c->block_turn_cycles + c->warp_turn_cycles * (l->warp_count - 1);
    double turns = turn * (double)l->block_count / (double)t->block_count;
    for (const block_time *b = t->blocks; b < t->blocks + t->block_count; b++)
        give_to_first(&slots, turns + near_scale * (double)b->near + far_scale * (double)b->far);
    free(slots.free_at);
    d->total.of[RESOURCE_LATENCY] =
        (slots.end - c->block_turn_cycles) / c->clock_ghz; // An empty launch has one turn.
    d->imbalance = imbalance_of(t);
    d->warps_together = l->warp_count * ceil((double)slots.count / c->processors);
    d->overlap = l->warp_count > 1 ? c->block_overlap : c->warp_overlap;
}

double demands_bound(const launch_demands *d, const demand *total, resource r)
{
    double ns = r == RESOURCE_INTEGER ? MAX(total->of[r], total->multiply) : total->of[r];
    return r >= RESOURCE_ISSUE && r <= RESOURCE_BARRIERS ? ns * d->imbalance : ns;
}

static double longest(const launch_demands *d, const demand *total, resource first, resource last)
{
    double ns = 0;
    for (resource r = first; r <= last; r++)
        ns = MAX(ns, demands_bound(d, total, r));
    return ns;
}

/* The longest need sets the time, and others that come near to it add a little, as warps queue for
 * them by chance. A warp does not queue behind itself: that is in its latency already. */
double demands_time(const launch_demands *d, const demand *total)
{
    double arithmetic = longest(d, total, RESOURCE_ISSUE, RESOURCE_TENSOR);
    double near =
        MAX(demands_bound(d, total, RESOURCE_SHARED) + demands_bound(d, total, RESOURCE_L1),
            longest(d, total, RESOURCE_CONSTANT, RESOURCE_BARRIERS));
    double far = longest(d, total, RESOURCE_L2, RESOURCE_HOST_LINK);
    double queues[] = {total->of[RESOURCE_LATENCY], arithmetic * MAX(0, 1 - 4 / d->warps_together),
                       near * (1 - 1 / d->warps_together), far};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(queues); i++)
        sum += pow(MAX(queues[i], 0), d->overlap);
    return MAX(MAX(pow(sum, 1 / d->overlap), total->of[RESOURCE_DISPATCH]), MAX(arithmetic, near));
}
