/* The observer: gathers while a launch runs, and predicts at its end. */
#include "sim/timing/timing.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"
#include "sim/timing/slow.h"
#include "sim/timing/traffic.h"

enum { REGISTER_UNIT = 8, SHARED_UNIT_BYTES = 128 };

struct timing {
    tally tally;
    function_store store;
    l2_cache l2;
    const heap *heap;
    launch_time latest;
};

static const card *const c = &sim_settings.card;

static uint64_t block_shared_bytes(const launch *l)
{
    uint64_t own = l->request.kernel->declared_shared_bytes + l->request.dynamic_bytes;
    return roundup(own + (uint64_t)(c->shared_reserved_kib * 1024), SHARED_UNIT_BYTES);
}

/* Each scheduler has a quarter of the registers, and gives them to whole warps. */
static prediction residence_of(const launch *l, thread_needs needs)
{
    uint64_t warp_registers = (uint64_t)roundup(MAX(needs.registers, 1), REGISTER_UNIT) * WARP_SIZE;
    uint64_t blocks[] = {[HELD_BY_WARPS] = (uint64_t)c->warps_per_processor / l->warp_count,
                         [HELD_BY_BLOCKS] = (uint64_t)c->blocks_per_processor,
                         [HELD_BY_REGISTERS] = (uint64_t)c->registers_per_processor_k * 1024 /
                                               SCHEDULERS / warp_registers * SCHEDULERS /
                                               l->warp_count,
                         [HELD_BY_SHARED] = (uint64_t)c->shared_per_processor_kib * 1024 /
                                            MAX(block_shared_bytes(l), 1)};
    prediction p = {.registers = needs.registers,
                    .spill_bytes = needs.spill_store_bytes,
                    .local_bytes = needs.frame_bytes,
                    .block_count = l->block_count,
                    .block_threads = l->thread_count,
                    .most_warps = (uint64_t)c->warps_per_processor};
    for (size_t limit = 0; limit < COUNT_OF(blocks); limit++)
        p.held_by = blocks[limit] < blocks[p.held_by] ? limit : p.held_by;
    p.resident_blocks = MAX(blocks[p.held_by], 1);
    p.resident_warps = p.resident_blocks * l->warp_count;
    return p;
}

static void begin_launch(void *state, const launch *l)
{
    timing *t = state;
    t->tally.store = &t->store;
    t->latest.whole =
        residence_of(l, store_function(&t->store, l->request.kernel->entry, NULL)->needs);
    tally_begin(&t->tally, l, t->latest.whole.resident_blocks);
}

static void add_work(prediction *p, const launch_demands *d)
{
    for (const instruction_demand *i = d->instructions; i < d->instructions + d->instruction_count;
         i++) {
        const machine_instruction *m = i->machine;
        *(m->pipe == PIPE_TENSOR ? &p->tensor_operations
          : m->type == TYPE_F64  ? &p->fp64_operations
                                : &p->fp32_operations) += (uint64_t)(m->operations * i->lane_count);
        p->l2_bytes += (uint64_t)i->l2_bytes;
    }
}

/* Every instruction is issued, so a pipe that is nearly as busy tells more. */
resource timing_limit_of(const prediction *p)
{
    resource limit = 0;
    double most = 0;
    for (resource r = 0; r < RESOURCE_COUNT; r++) {
        double ns = (double)p->resource_ns[r] * (r == RESOURCE_ISSUE ? 0.85 : 1);
        limit = ns > most ? r : limit;
        most = MAX(ns, most);
    }
    return limit;
}

/* Each resource counts by how near it comes to the limit, and each line by its use of that. */
static void share_out(launch_time *time, const launch_demands *d, double busy_ns)
{
    double weights[RESOURCE_COUNT] = {0}, uses[RESOURCE_COUNT] = {0}, sum = 0;
    for (size_t i = 0; i < d->instruction_count; i++)
        for (resource r = RESOURCE_LATENCY; r < RESOURCE_COUNT; r++)
            uses[r] += d->instructions[i].machine->site ? d->instructions[i].demand.of[r] : 0;
    for (resource r = RESOURCE_LATENCY; r < RESOURCE_COUNT; r++)
        sum += weights[r] = uses[r] > 0 ? pow((double)time->whole.resource_ns[r], c->overlap) : 0;
    for (const instruction_demand *i = d->instructions; i < d->instructions + d->instruction_count;
         i++) {
        double ns = 0;
        for (resource r = RESOURCE_LATENCY; r < RESOURCE_COUNT; r++)
            ns += weights[r] > 0 ? busy_ns * weights[r] / sum * i->demand.of[r] / uses[r] : 0;
        if (!i->machine->site)
            continue;
        if (!time->site_count || time->sites[time->site_count - 1].site != i->machine->site)
            ARRAY_PUSH(time->sites, time->site_count)->site = i->machine->site;
        time->sites[time->site_count - 1].ns += ns;
    }
}

static void end_launch(void *state, const launch *l)
{
    timing *t = state;
    prediction *p = &t->latest.whole;
    tally_end(&t->tally);
    uint64_t together = MIN(p->resident_blocks, l->block_count / t->tally.processor_count + 1);
    traffic_through_l1(&t->tally, together * block_shared_bytes(l));
    traffic_through_l2(&t->tally, &t->l2);

    launch_demands d = demands_of(&t->tally, l);
    double busy_ns = demands_time(&d, &d.total);
    p->total_ns = (uint64_t)(c->launch_ns + busy_ns);
    p->dram_bytes = (uint64_t)t->tally.dram_bytes;
    for (resource r = 0; r < RESOURCE_COUNT; r++)
        p->resource_ns[r] = (uint64_t)demands_bound(&d, &d.total, r);
    p->limit = timing_limit_of(p);
    add_work(p, &d);
    free(t->latest.sites);
    t->latest = (launch_time){.whole = *p};
    share_out(&t->latest, &d, busy_ns);
    if ((sim_settings.is_profiled || sim_settings.is_strict) && l->outcome == OUTCOME_COMPLETE)
        slow_causes_find(&d, p, l, t->latest.slow);
    free(d.instructions);
    tally_clear(&t->tally);
}

static void begin_block(void *state, const block *b)
{
    tally_block(state, b);
}

static void count_stretch(void *state, const stretch *s)
{
    tally_stretch(state, s);
}

static void count_access(void *state, const memory_access *a)
{
    tally_access(state, a);
}

static void meet(void *state, const block *b)
{
    tally_barrier(state, b, UINT32_MAX);
}

static void meet_in_part(void *state, const block *b, UNUSED uint32_t number, uint32_t waiting)
{
    tally_barrier(state, b, waiting);
}

static void warm_cache(void *state, const call_write *w)
{
    timing *t = state;
    allocation *a = t->heap ? heap_find(t->heap, w->to) : NULL;
    if (a && !w->from) // A fill or a library's kernel brings managed memory to the card.
        a->lies = MANAGED_ON_CARD;
    if (a && !allocation_is_on_host(a))
        l2_write(&t->l2, a, w->to - a->address, w->size_bytes);
}

static void destroy(void *state)
{
    timing *t = state;
    tally_destroy(&t->tally);
    pool_free(&t->store.memory);
    l2_destroy(&t->l2);
    free(t->latest.sites);
}

static void end_part(void *state, UNUSED const launch *l)
{
    tally_end(state);
}

static void destroy_part(void *state)
{
    tally_destroy(state);
}

static const observer model_part = {.launch_end = end_part,
                                    .block_begin = begin_block,
                                    .ran = count_stretch,
                                    .before_access = count_access,
                                    .barrier = meet,
                                    .named_barrier = meet_in_part,
                                    .destroy = destroy_part,
                                    .state_bytes = sizeof(tally)};

timing *timing_start(observers *all, const heap *memory)
{
    static const observer model = {.launch_begin = begin_launch,
                                   .launch_end = end_launch,
                                   .block_begin = begin_block,
                                   .ran = count_stretch,
                                   .before_access = count_access,
                                   .barrier = meet,
                                   .named_barrier = meet_in_part,
                                   .call_wrote = warm_cache,
                                   .destroy = destroy,
                                   .state_bytes = sizeof(timing),
                                   .part = &model_part,
                                   .split = tally_split,
                                   .merge = tally_merge};
    timing *t = observers_add(all, &model);
    t->heap = memory;
    return t;
}

const launch_time *timing_of_latest(const timing *t)
{
    return &t->latest;
}
