/* From the demands of a launch to its time: how blocks fill the card, and how resources overlap. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"
#include "sim/timing/demands.h"

static const card *const c = &sim_settings.card;

/* Places that each take the next block when they are free: a heap, whose first is free soonest. */
typedef struct {
    struct place {
        double free_at;
        size_t number;
    } * items;
    size_t count;
    double end;
} places;

static void give_to_first(places *p, double time)
{
    struct place moved = {p->items[0].free_at + time, p->items[0].number};
    size_t at = 0;
    for (size_t child = 1; child < p->count; at = child, child = 2 * at + 1) {
        child += child + 1 < p->count && p->items[child + 1].free_at < p->items[child].free_at;
        if (p->items[child].free_at >= moved.free_at)
            break;
        p->items[at] = p->items[child];
    }
    p->items[at] = moved;
    p->end = MAX(p->end, moved.free_at);
}

static int compare_places(const void *left, const void *right)
{
    const struct place *a = left, *b = right;
    return a->free_at != b->free_at ? (a->free_at < b->free_at ? -1 : 1)
                                    : (int)(a->number - b->number);
}

/* A processor deals its warps out to its schedulers in turn. */
typedef struct {
    double slots[SCHEDULERS];
    unsigned warp_count;
} processor_load;

static double take_block(processor_load *load, const block_time *b, unsigned warp_count)
{
    double sum = 0;
    for (unsigned i = 0; i < SCHEDULERS; i++) {
        load->slots[(load->warp_count + i) % SCHEDULERS] += (double)b->slots[i];
        sum += (double)b->slots[i];
    }
    load->warp_count += warp_count;
    return sum;
}

/* The blocks that the card holds at once are dealt out in turn, whatever their work. */
void demands_balance(launch_demands *d, const tally *t, const launch *l)
{
    size_t count = t->processor_count, dealt = MIN(t->block_count, count * t->resident_blocks);
    places processors = {alloc_zeroed(count, sizeof(struct place)), .count = count};
    processor_load *loads = alloc_zeroed(count, sizeof *loads);
    for (size_t i = 0; i < MAX(dealt, count); i++) {
        processors.items[i % count].number = i % count;
        if (i < dealt)
            processors.items[i % count].free_at +=
                take_block(&loads[i % count], &t->blocks[i], l->warp_count);
    }
    qsort(processors.items, count, sizeof *processors.items, compare_places);
    processors.end = processors.items[count - 1].free_at;
    for (size_t i = dealt; i < t->block_count; i++)
        give_to_first(&processors,
                      take_block(&loads[processors.items[0].number], &t->blocks[i], l->warp_count));
    double total = 0, busiest = 0;
    for (size_t i = 0; i < count * SCHEDULERS; i++) {
        total += loads[i / SCHEDULERS].slots[i % SCHEDULERS];
        busiest = MAX(busiest, loads[i / SCHEDULERS].slots[i % SCHEDULERS]);
    }
    d->imbalance = total > 0 ? processors.end * (double)count / total : 1;
    d->scheduler_imbalance = total > 0 ? busiest * SCHEDULERS / processors.end : 1;
    d->warps_together = l->warp_count * ceil((double)dealt / (double)count);
    free(processors.items);
    free(loads);
}

double demands_latency_ns(const tally *t, const launch *l, double near_scale, double far_scale)
{
    places slots = {.count = MIN(t->block_count, t->processor_count * t->resident_blocks)};
    slots.items = alloc_zeroed(slots.count, sizeof *slots.items);
    double turn = c->block_turn_cycles + c->warp_turn_cycles * (l->warp_count - 1);
    double turns = turn * (double)l->block_count / (double)t->block_count;
    for (const block_time *b = t->blocks; b < t->blocks + t->block_count; b++)
        give_to_first(&slots, turns + near_scale * (double)b->near + far_scale * (double)b->far);
    free(slots.items);
    return (slots.end - c->block_turn_cycles) / c->clock_ghz; // An empty launch has one turn too.
}

double demands_bound(const launch_demands *d, const demand *total, resource r)
{
    double ns = r == RESOURCE_INTEGER ? MAX(total->of[r], total->multiply) : total->of[r];
    ns *= r >= RESOURCE_ISSUE && r <= RESOURCE_TENSOR ? d->scheduler_imbalance : 1;
    return r >= RESOURCE_ISSUE && r <= RESOURCE_BARRIERS ? ns * d->imbalance : ns;
}

static double longest(const launch_demands *d, const demand *total, resource first, resource last)
{
    double ns = 0;
    for (resource r = first; r <= last; r++)
        ns = MAX(ns, demands_bound(d, total, r));
    return ns;
}

/* The longer of two needs sets the time. The other adds a little if it comes near, since warps
 * queue for it by chance. */
static double joined(double a, double b)
{
    return pow(pow(MAX(a, 0), c->overlap) + pow(MAX(b, 0), c->overlap), 1 / c->overlap);
}

double demands_time(const launch_demands *d, const demand *total)
{
    double arithmetic = longest(d, total, RESOURCE_ISSUE, RESOURCE_TENSOR);
    double near =
        MAX(demands_bound(d, total, RESOURCE_SHARED) + demands_bound(d, total, RESOURCE_L1),
            longest(d, total, RESOURCE_CONSTANT, RESOURCE_TEXTURE));
    // A warp does not queue behind itself: that is in its latency already.
    double queued = joined(arithmetic * (1 - SCHEDULERS / d->warps_together),
                           near * (1 - 1 / d->warps_together));
    double inside = joined(total->of[RESOURCE_LATENCY], queued);
    // The stages beyond the processor follow each other, so only the slowest counts.
    double ns = joined(inside, longest(d, total, RESOURCE_L2, RESOURCE_HOST_LINK));
    return MAX(MAX(ns, near), longest(d, total, RESOURCE_DISPATCH, RESOURCE_BARRIERS));
}
