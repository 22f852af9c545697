/* What makes a launch slow. A cause costs the time now, less the time if it alone were gone. */
#include "sim/timing/slow.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"

#define EACH_OF_LAUNCH(i, d)                                \
    for (const instruction_demand *(i) = (d)->instructions; \
         (i) < (d)->instructions + (d)->instruction_count; (i)++)

static const card *const c = &sim_settings.card;

typedef struct {
    const launch_demands *all;
    const prediction *whole;
    const launch *launch;
    double scattered_l2_bytes, scattered_used_bytes; // Of all the accesses that are.
} subject;

/* The instructions of one line that have one fault, and the demands without it. */
typedef struct {
    demand mended;
    double cost, least; // In any one unit.
    bool has_loads, has_stores;
} fault_sum;

typedef void mender(const subject *s, const instruction_demand *i, fault_sum *sum);

static void scale_down(fault_sum *sum, const instruction_demand *i, resource r, double kept)
{
    sum->mended.of[r] -= (1 - MIN(kept, 1)) * i->demand.of[r];
}

/* For an instruction's share of the waiting. */
static void shorten_waits(const subject *s, fault_sum *sum, const instruction_demand *i,
                          double kept)
{
    sum->mended.of[RESOURCE_LATENCY] -= (1 - MIN(kept, 1)) * s->all->total.of[RESOURCE_LATENCY] *
                                        i->demand.of[RESOURCE_LATENCY] / s->all->waited_cycles;
}

static double weight_of(const instruction_demand *i)
{
    return (double)i->tally->request_count / (double)i->tally->sampled_count;
}

static void add_cost(fault_sum *sum, const instruction_demand *i, double cost, double least)
{
    sum->cost += weight_of(i) * cost;
    sum->least += weight_of(i) * least;
    sum->has_loads |= i->machine->role == ROLE_LOAD;
    sum->has_stores |= i->machine->role != ROLE_LOAD;
}

static bool is_in(const instruction_demand *i, ptx_space space)
{
    return i->tally->sampled_count && i->tally->space == space;
}

/* No request can move less than a sector. */
static double least_bytes(const instruction_tally *t)
{
    return (double)MAX(t->used_bytes, t->sampled_count * SECTOR_BYTES);
}

static bool is_scattered(const instruction_demand *i)
{
    return is_in(i, SPACE_GLOBAL) && i->machine->role != ROLE_ATOMIC && !i->machine->is_texture &&
           (double)i->tally->sector_count * SECTOR_BYTES >= 1.5 * least_bytes(i->tally);
}

static void coalesce(const subject *s, const instruction_demand *i, fault_sum *sum)
{
    if (!is_scattered(i))
        return;
    double moved = (double)i->tally->sector_count * SECTOR_BYTES, used = least_bytes(i->tally);
    add_cost(sum, i, moved, used);
    scale_down(sum, i, RESOURCE_L1, used / moved);
    // Other instructions may use the rest of what this one brought from L2, or from DRAM.
    scale_down(sum, i, RESOURCE_L2,
               MAX(used / moved, s->scattered_used_bytes / MAX(s->scattered_l2_bytes, 1)));
    double unused = 1 - s->all->used_bytes / MAX((double)s->whole->dram_bytes, 1);
    double spared = MIN((1 - used / moved) * i->demand.of[RESOURCE_DRAM],
                        unused * s->all->total.of[RESOURCE_DRAM] -
                            (s->all->total.of[RESOURCE_DRAM] - sum->mended.of[RESOURCE_DRAM]));
    sum->mended.of[RESOURCE_DRAM] -= MAX(spared, 0);
}

static void spread_over_banks(const subject *s, const instruction_demand *i, fault_sum *sum,
                              ptx_space space, resource r)
{
    const instruction_tally *t = i->tally;
    if (!is_in(i, space) || t->pass_count < 2 * t->least_pass_count)
        return;
    double kept = (double)t->least_pass_count / (double)t->pass_count;
    add_cost(sum, i, (double)t->pass_count, (double)t->least_pass_count);
    scale_down(sum, i, r, kept);
    shorten_waits(s, sum, i, kept);
}

static void avoid_conflicts(const subject *s, const instruction_demand *i, fault_sum *sum)
{
    if (i->machine->role != ROLE_ATOMIC)
        spread_over_banks(s, i, sum, SPACE_SHARED, RESOURCE_SHARED);
}

static void spread_shared_atomics(const subject *s, const instruction_demand *i, fault_sum *sum)
{
    // Lanes that pick words at random meet too, and nothing can be done about that.
    if (i->machine->role == ROLE_ATOMIC && i->tally->rival_count >= 2 * i->tally->lane_count)
        spread_over_banks(s, i, sum, SPACE_SHARED, RESOURCE_SHARED);
}

static void agree_on_constant(const subject *s, const instruction_demand *i, fault_sum *sum)
{
    spread_over_banks(s, i, sum, SPACE_CONST, RESOURCE_CONSTANT);
}

static void spread_atomics(const subject *s, const instruction_demand *i, fault_sum *sum)
{
    sum->cost += (double)i->tally->atomic_passes;
    if (i->tally->atomic_passes)
        scale_down(sum, i, RESOURCE_ATOMICS,
                   1 - s->all->hot_atomic_ns / s->all->total.of[RESOURCE_ATOMICS]);
}

static void keep_in_registers(const subject *s, const instruction_demand *i, fault_sum *sum)
{
    if (!is_in(i, SPACE_LOCAL))
        return;
    add_cost(sum, i, 1, 1);
    scale_down(sum, i, RESOURCE_L1, 0);
    scale_down(sum, i, RESOURCE_L2, 0);
    shorten_waits(s, sum, i, 0);
}

static void keep_together(const subject *s, const instruction_demand *i, fault_sum *sum)
{
    double lanes = (double)s->launch->thread_count / s->launch->warp_count,
           kept = i->lane_count / i->run_count / lanes;
    if (kept > 0.5)
        return;
    sum->cost += i->demand.of[RESOURCE_ISSUE] * WARP_SIZE;
    sum->least += i->demand.of[RESOURCE_ISSUE] * kept * lanes;
    for (resource r = RESOURCE_ISSUE; r <= RESOURCE_TENSOR; r++)
        scale_down(sum, i, r, kept);
    sum->mended.multiply -= (1 - kept) * i->demand.multiply;
}

static void use_floats(UNUSED const subject *s, const instruction_demand *i, fault_sum *sum)
{
    const machine_instruction *m = i->machine;
    bool converts = mnemonic_is(m, "cvt") && mnemonic_has(m, "f64");
    sum->cost += converts && mnemonic_has(m, "f32");
    if (converts || m->pipe == PIPE_DOUBLE) {
        scale_down(sum, i, converts ? RESOURCE_SPECIAL : RESOURCE_FP64, 0);
        scale_down(sum, i, RESOURCE_ISSUE, converts ? 0 : 0.5);
    }
}

static bool is_users(const instruction_demand *i)
{
    return i->machine->site && !i->machine->site->is_library &&
           place_is_users(i->machine->site->at);
}

/* Returns the demands without the fault at `only`, or at any line if that is NULL. */
static fault_sum mend(const subject *s, mender *how, const place *only)
{
    fault_sum sum = {.mended = s->all->total};
    EACH_OF_LAUNCH (i, s->all)
        if (is_users(i) && (!only || place_equal(i->machine->site->at, *only)))
            how(s, i, &sum);
    return sum;
}

static double saving_ns(const subject *s, const launch_demands *all, const demand *mended)
{
    return demands_time(s->all, &s->all->total) - demands_time(all, mended);
}

typedef struct {
    place at;
    double gain;
} line_gain;

/* Sets the line that gains most, and counts the others that gain much. */
static void blame(const subject *s, mender *how, slowness *found)
{
    line_gain *lines = NULL;
    size_t count = 0, worst = 0;
    fault_sum sum = {.mended = s->all->total};
    EACH_OF_LAUNCH (i, s->all) {
        demand before = sum.mended;
        if (is_users(i))
            how(s, i, &sum);
        double gain = 0;
        for (resource r = 0; r < RESOURCE_COUNT; r++)
            gain += before.of[r] - sum.mended.of[r];
        if (gain <= 0)
            continue;
        size_t k = 0;
        while (k < count && !place_equal(lines[k].at, i->machine->site->at))
            k++;
        if (k == count)
            *ARRAY_PUSH(lines, count) = (line_gain){.at = i->machine->site->at};
        lines[k].gain += gain;
        worst = lines[k].gain > lines[worst].gain ? k : worst;
    }
    for (size_t k = 0; k < count; k++)
        found->other_line_count +=
            k != worst && lines[k].gain >= SLOW_LEAST_SHARE * lines[worst].gain;
    found->at = count ? lines[worst].at : (place){0};
    free(lines);
}

static slowness find_in_lines(const subject *s, mender *how)
{
    fault_sum sum = mend(s, how, NULL);
    slowness found = {.saved_ns = sum.cost > 0 ? saving_ns(s, s->all, &sum.mended) : 0};
    if (found.saved_ns < SLOW_LEAST_SHARE / 2 * (double)s->whole->total_ns)
        return (slowness){0};
    blame(s, how, &found);
    fault_sum own = mend(s, how, &found.at);
    found.amount = own.least > 0 ? own.cost / own.least : 0;
    found.accesses = !own.has_stores ? "loads" : own.has_loads ? "accesses" : "stores";
    return found;
}

/* The same work, in warps that fill the card. */
static void find_in_shape(const subject *s, slowness *found)
{
    const prediction *p = s->whole;
    double card_warps = c->processors * c->warps_per_processor;
    double held_blocks = c->processors * (double)p->resident_blocks;
    bool is_small = (double)p->block_count < held_blocks,
         is_crowded = p->limit == RESOURCE_DISPATCH;
    launch_demands full = *s->all;
    full.total.of[RESOURCE_LATENCY] *=
        MIN((double)p->block_count, held_blocks) * s->launch->warp_count / card_warps;
    full.total.of[RESOURCE_DISPATCH] *= MIN(1, (double)p->block_threads / CARD_THREADS_PER_BLOCK);
    full.imbalance = is_small ? 1 : full.imbalance;
    full.warps_together = c->warps_per_processor;
    double saved_ns = saving_ns(s, &full, &full.total);
    // A grid that ends as soon as this is small because its problem is.
    bool has_room = is_small
                        ? 2 * (double)p->block_count <= held_blocks && saved_ns > 2 * c->launch_ns
                        : is_crowded || 2 * p->resident_warps <= p->most_warps;
    slow_cause cause = is_small                                     ? SLOW_FEW_BLOCKS
                       : is_crowded || p->held_by <= HELD_BY_BLOCKS ? SLOW_SMALL_BLOCKS
                       : p->held_by == HELD_BY_SHARED               ? SLOW_MUCH_SHARED
                                                                    : SLOW_MANY_REGISTERS;
    uint64_t amount = is_small                     ? p->block_count
                      : cause == SLOW_SMALL_BLOCKS ? p->block_threads
                                                   : p->resident_warps;
    if (has_room && saved_ns > 0)
        found[cause] = (slowness){.saved_ns = saved_ns, .amount = (double)amount};
}

void slow_causes_find(const launch_demands *d, const prediction *whole, const launch *l,
                      slowness *found)
{
    static mender *const menders[] = {[SLOW_SCATTERED] = coalesce,
                                      [SLOW_BANKS] = avoid_conflicts,
                                      [SLOW_CONSTANT] = agree_on_constant,
                                      [SLOW_ATOMICS] = spread_atomics,
                                      [SLOW_SHARED_ATOMICS] = spread_shared_atomics,
                                      [SLOW_LOCAL] = keep_in_registers,
                                      [SLOW_DIVERGENT] = keep_together,
                                      [SLOW_DOUBLES] = use_floats};
    subject s = {d, whole, .launch = l};
    EACH_OF_LAUNCH (i, d)
        if (is_users(i) && is_scattered(i)) {
            s.scattered_l2_bytes += i->l2_bytes;
            s.scattered_used_bytes += (double)i->tally->used_bytes * weight_of(i);
        }
    for (size_t k = 0; k < COUNT_OF(menders); k++)
        found[k] = find_in_lines(&s, menders[k]);
    find_in_shape(&s, found);
    if (whole->limit == RESOURCE_LAUNCH && !l->request.is_node)
        found[SLOW_MANY_LAUNCHES].saved_ns = c->launch_ns;
}
