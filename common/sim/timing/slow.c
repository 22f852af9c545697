/* Notes of what costs much: each is the time now, less the time if that one cause were gone. */
#include <sys/param.h>

#include "sim/checks/findings.h"
#include "sim/report/settings.h"
#include "sim/timing/demands.h"

/* A note is worth reading if it saves this share of a launch. */
#define LEAST_SHARE 0.15

static const card *const c = &sim_settings.card;

typedef struct {
    const launch_demands *all;
    const prediction *whole;
    const launch *launch;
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

static void add_cost(fault_sum *sum, const instruction_demand *i, double cost, double least)
{
    double weight = (double)i->tally->request_count / (double)i->tally->sampled_count;
    sum->cost += weight * cost;
    sum->least += weight * least;
    sum->has_loads |= i->machine->role == ROLE_LOAD;
    sum->has_stores |= i->machine->role != ROLE_LOAD;
}

static bool is_in(const instruction_demand *i, ptx_space space)
{
    return i->tally->sampled_count && i->tally->space == space;
}

static void coalesce(const subject *s, const instruction_demand *i, fault_sum *sum)
{
    const instruction_tally *t = i->tally;
    double moved = (double)t->sector_count * SECTOR_BYTES;
    double used = (double)MAX(t->used_bytes, t->sampled_count * SECTOR_BYTES);
    if (!is_in(i, SPACE_GLOBAL) || i->machine->role == ROLE_ATOMIC || i->machine->is_texture ||
        moved < 1.5 * used)
        return;
    add_cost(sum, i, moved, used);
    scale_down(sum, i, RESOURCE_L1, used / moved);
    scale_down(sum, i, RESOURCE_L2, used / moved);
    // Other instructions may use the rest of what this one brought from DRAM.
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
    sum->cost += i->demand.of[RESOURCE_ISSUE];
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

/* Returns the demands without the fault, and the line that gains most by it. */
static fault_sum mend(const subject *s, mender *how, place *worst)
{
    const launch_demands *all = s->all;
    fault_sum sum = {.mended = all->total};
    double most = 0;
    *worst = (place){0};
    for (const instruction_demand *i = all->instructions;
         i < all->instructions + all->instruction_count; i++) {
        if (!i->machine->site || i->machine->site->is_library ||
            !place_is_users(i->machine->site->at))
            continue;
        demand before = sum.mended;
        how(s, i, &sum);
        double gain = 0;
        for (resource r = 0; r < RESOURCE_COUNT; r++)
            gain += before.of[r] - sum.mended.of[r];
        *worst = gain > most ? i->machine->site->at : *worst;
        most = MAX(gain, most);
    }
    return sum;
}

static double saving_ns(const subject *s, const launch_demands *all, const demand *mended)
{
    return demands_time(s->all, &s->all->total) - demands_time(all, mended);
}

static finding *open_note(const subject *s, place at, double saved_ns, const char *topic)
{
    bool is_worth = saved_ns >= LEAST_SHARE * (double)s->whole->total_ns && place_is_users(at);
    return is_worth ? finding_about(topic, finding_open(KIND_SLOW, at)) : NULL;
}

static void close_note(const subject *s, finding *f, double saved_ns, const char *advice)
{
    double total_us = (double)s->whole->total_ns / 1000;
    int decimals = total_us < 10;
    finding_say(f, ": about %.*f of the %.*f µs", decimals, saved_ns / 1000, decimals, total_us);
    finding_note(f, "%s", advice);
    finding_note(f, "That is one launch of %s, as predicted for the %s.",
                 s->launch->request.kernel->name, c->name);
}

static void note_lines(const subject *s)
{
    static const struct {
        mender *how;
        const char *topic, *before, *after, *advice;
    } causes[] = {
        {coalesce, TOPIC_LAYOUT, "move", "times the bytes that they use",
         "Memory comes in sectors of 32 bytes. Have neighbouring threads touch neighbouring "
         "bytes."},
        {avoid_conflicts, TOPIC_COOPERATION, "in shared memory take",
         "times the passes that they need",
         "Threads of a warp that want different words of one bank take turns. Word i is in bank i "
         "% 32."},
        {agree_on_constant, TOPIC_NONE, "from constant memory are split", "ways",
         "It serves one address at a time. A table that each thread indexes belongs in shared or "
         "global memory."},
        {spread_atomics, TOPIC_COOPERATION, NULL, "these atomics queue for a few places in memory",
         "Add up within each warp or block first, and make one atomic for all of it."},
        {keep_in_registers, TOPIC_NONE, NULL,
         "a thread's array is in local memory, which is as far away as global",
         "It can stay in registers only if every index is known when it is compiled."},
        {keep_together, TOPIC_NONE, NULL, NULL,
         "A warp runs every path that any of its threads takes. Give its threads like work, as by "
         "sorting it."},
        {use_floats, TOPIC_NONE, NULL, "this turns floats into doubles, and works in those",
         "If floats will do, write 0.5f for 0.5, and powf for pow."},
    };
    for (size_t k = 0; k < sizeof causes / sizeof *causes; k++) {
        place at;
        fault_sum sum = mend(s, causes[k].how, &at);
        double saved_ns = sum.cost > 0 ? saving_ns(s, s->all, &sum.mended) : 0;
        finding *f = open_note(s, at, saved_ns, causes[k].topic);
        if (!f)
            continue;
        const char *what = !sum.has_stores ? "loads" : sum.has_loads ? "accesses" : "stores";
        if (causes[k].before)
            finding_say(f, "these %s %s %.2g %s", what, causes[k].before, sum.cost / sum.least,
                        causes[k].after);
        else if (causes[k].after)
            finding_say(f, "%s", causes[k].after);
        else
            finding_say(f, "only %.0f of a warp's 32 threads are at work here",
                        sum.least / sum.cost);
        close_note(s, f, saved_ns, causes[k].advice);
    }
}

/* The same work, in warps that fill the card. */
static void note_shape(const subject *s)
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
    host_stack *by = s->launch->request.by;
    bool has_room = is_small ? 2 * (double)p->block_count <= held_blocks
                             : is_crowded || 2 * p->resident_warps <= p->most_warps;
    finding *f = has_room && !host_stack_is_library(by)
                     ? open_note(s, host_stack_place(by), saved_ns, TOPIC_LAUNCH)
                     : NULL;
    if (is_small) {
        finding_say(f, "this launch has %lu block%s, and the card holds %.0f such at once",
                    p->block_count, text_plural(p->block_count), held_blocks);
        close_note(s, f, saved_ns,
                   "Nothing fills the time in which a warp waits. If the work can be split "
                   "further, start more threads.");
    } else if (is_crowded || p->held_by <= HELD_BY_BLOCKS) {
        finding_say(f, "blocks of %lu threads do too little to keep the card busy",
                    p->block_threads);
        close_note(s, f, saved_ns,
                   "It starts and holds only so many blocks. Make them larger, or give each thread "
                   "several elements.");
    } else {
        finding_say(f, "a processor holds only %lu of its %lu warps, for lack of %s",
                    p->resident_warps, p->most_warps,
                    p->held_by == HELD_BY_SHARED ? "shared memory" : "registers");
        close_note(s, f, saved_ns,
                   "Too few are left to fill each other's waits. Use less of it, or give each "
                   "thread several loads at once.");
    }
}

void slow_notes_make(const launch_demands *d, const prediction *whole, const launch *l)
{
    subject s = {d, whole, l};
    note_lines(&s);
    note_shape(&s);
}
