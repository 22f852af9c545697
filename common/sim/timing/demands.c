/* From the counts of each instruction to its use of each resource, and its latency. */
#include "sim/timing/demands.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"

static const card *const c = &sim_settings.card;

static double ratio(double part, double whole, double otherwise)
{
    return whole > 0 ? part / whole : otherwise;
}

/* The time for which so many of a processor's cycles keep the whole card. */
static double card_ns(double cycles)
{
    return cycles / c->processors / c->clock_ghz;
}

/* The mean request of an instruction. One that no sampled block ran is taken to be coalesced. */
typedef struct {
    double count, lanes, lines, sectors, passes;
    double missed_lines, missed_sectors, slow_share;
} request;

static request mean_request(const instruction_tally *t)
{
    double sampled = (double)t->sampled_count, played = (double)t->l1_request_count;
    request r = {(double)t->request_count, ratio((double)t->lane_count, sampled, WARP_SIZE),
                 ratio((double)t->line_count, sampled, 1),
                 ratio((double)t->sector_count, sampled, (double)LINE_BYTES / SECTOR_BYTES),
                 .passes = ratio((double)t->pass_count, sampled, 1)};
    r.missed_lines = ratio((double)t->l1_missed_lines, played, r.lines);
    r.missed_sectors = ratio((double)t->l1_missed_sectors, played, r.sectors);
    r.slow_share = ratio((double)t->l1_slow_count, played, 1);
    return r;
}

/* The chance that any of so many lines is among that share. */
static double any_of(double lines, double share)
{
    double none = 1;
    for (int i = 1; i < lines + 0.5 || i == 1; i++)
        none *= 1 - MIN(share, 1);
    return 1 - none;
}

/* A request takes as long as its slowest line. An atomic is at home in either half of L2. */
static double far_cycles(const instruction_demand *d, const request *r)
{
    double missed = r->missed_lines * r->count, lines = ratio(r->missed_lines, r->slow_share, 1);
    double far_ns = 2 * c->atomic_latency_ns - c->l2_latency_ns;
    double l2_ns = d->machine->role == ROLE_ATOMIC
                       ? c->atomic_latency_ns
                       : c->l2_latency_ns + any_of(lines, ratio(d->tally->far_lines, missed, 0)) *
                                                (far_ns - c->l2_latency_ns);
    return c->clock_ghz * (l2_ns + any_of(lines, ratio(d->tally->dram_lines, missed, 0)) *
                                       (c->dram_latency_ns - l2_ns));
}

static void charge_global(instruction_demand *d, const request *r, instruction_time *time,
                          double imbalance)
{
    const machine_instruction *m = d->machine;
    double *of = d->demand.of;
    bool loads = m->role == ROLE_LOAD;
    double cycles = MAX(MAX(c->l1_request_cycles, r->passes * c->shared_pass_cycles),
                        r->lines * c->l1_line_cycles);
    double leaving =
        loads ? r->missed_lines * c->l1_miss_cycles
              : MAX(r->lines * c->l1_write_line_cycles, r->sectors * c->l1_write_sector_cycles);
    time->busy_cycles = (float)MAX(cycles, leaving);
    of[RESOURCE_L1] = m->is_texture ? 0 : card_ns(r->count * cycles);
    of[RESOURCE_TEXTURE] = m->is_texture ? card_ns(d->run_count * c->texture_cycles) : 0;
    d->l2_bytes = r->count * r->missed_sectors * SECTOR_BYTES;
    if (m->role == ROLE_ATOMIC)
        of[RESOURCE_ATOMICS] = (double)d->tally->atomic_passes * c->atomic_spread_ns;
    else
        of[RESOURCE_L2] = MAX(r->count * r->missed_lines *
                                  (loads ? c->l2_scattered_read_ns : c->l2_scattered_write_ns),
                              d->l2_bytes / (loads ? c->l2_read_gb_s : c->l2_write_gb_s));
    // Where few processors are at work, their own ways to L2 are narrower than it is.
    of[RESOURCE_L2] = MAX(of[RESOURCE_L2], card_ns(r->count * leaving) * imbalance);
    of[RESOURCE_DRAM] = d->tally->dram_ns;
    of[RESOURCE_HOST_LINK] = (double)d->tally->host_bytes / c->mapped_gb_s;
    double near = m->is_texture ? c->texture_latency : c->l1_latency;
    time->latency = (float)(near + MAX(r->lines - 1, 0) * c->l1_line_latency +
                            r->slow_share * (far_cycles(d, r) - c->l1_latency) +
                            MAX(r->missed_lines - 1, 0) * c->l1_miss_cycles);
}

/* A float is added by a loop that swaps it in, once for each lane that wants the bank. The warps of
 * a block also spoil each other's tries, as often as the lanes of one do. */
static void charge_shared(instruction_demand *d, const request *r, instruction_time *time,
                          unsigned warp_count)
{
    const machine_instruction *m = d->machine;
    bool is_loop = m->role == ROLE_ATOMIC && m->type & (TYPES_FLOAT | TYPES_64) &&
                   !mnemonic_has(m, "cas exch mbarrier");
    time->busy_cycles =
        (float)(r->passes * (is_loop ? c->shared_float_atomic_cycles : c->shared_pass_cycles));
    time->latency = (float)(c->shared_latency + 2 * (r->passes - 1) * c->shared_pass_cycles);
    d->demand.of[RESOURCE_SHARED] = card_ns(r->count * time->busy_cycles);
    if (!is_loop)
        return;
    double clash =
        ratio((double)d->tally->rival_count, (double)d->tally->lane_count * (r->lanes - 1), 0);
    time->held_cycles =
        (float)MAX(r->passes * c->shared_float_atomic_latency,
                   clash * r->lanes * warp_count * c->shared_float_atomic_turn_cycles);
}

static void charge_access(instruction_demand *d, instruction_time *time, unsigned warp_count,
                          double imbalance)
{
    request r = mean_request(d->tally);
    ptx_space space = d->tally->sampled_count ? d->tally->space : d->machine->space;
    if (space == SPACE_SHARED) {
        charge_shared(d, &r, time, warp_count);
    } else if (space == SPACE_CONST) {
        // Where all lanes are seen to agree, the value comes by the path of the arguments.
        time->busy_cycles = d->machine->is_uniform ? 0 : (float)(r.passes * c->constant_cycles);
        time->latency =
            (float)(c->constant_latency + (r.passes - 1) * c->constant_cycles * SCHEDULERS);
        d->demand.of[RESOURCE_CONSTANT] = card_ns(r.count * time->busy_cycles);
    } else {
        charge_global(d, &r, time, imbalance);
    }
    // Warps in which no lane takes part do not wait.
    double share = MIN(1, r.count / d->run_count);
    time->latency *= (float)share;
    time->held_cycles *= (float)share;
    time->busy_cycles *= (float)(d->machine->is_texture ? 1 : r.count / d->run_count);
}

static void charge_pipes(instruction_demand *d)
{
    static const resource resources[PIPE_COUNT] = {
        [PIPE_FLOAT] = RESOURCE_FP32,      [PIPE_MULTIPLY] = RESOURCE_FP32,
        [PIPE_LOGIC] = RESOURCE_INTEGER,   [PIPE_DOUBLE] = RESOURCE_FP64,
        [PIPE_SPECIAL] = RESOURCE_SPECIAL, [PIPE_TENSOR] = RESOURCE_TENSOR,
        [PIPE_MEMORY] = RESOURCE_SHARED};
    const machine_instruction *m = d->machine;
    double each_ns = card_ns(d->run_count * instruction_share(m) / SCHEDULERS);
    d->demand.of[RESOURCE_ISSUE] = each_ns * m->slots;
    if (m->pipe != PIPE_ANY)
        d->demand.of[resources[m->pipe]] += each_ns * m->cycles;
    d->demand.multiply = m->pipe == PIPE_MULTIPLY ? each_ns * m->cycles : 0;
    if (m->role == ROLE_BARRIER)
        d->demand.of[RESOURCE_BARRIERS] = card_ns(d->run_count * c->barrier_warp_cycles);
}

/* ptxas says how many spills there are, and not where. A kernel's are taken to be spread evenly,
 * and another function's to come once in each call. */
static void charge_spills(instruction_demand *d, const timed_function *f, bool is_kernel)
{
    double share = is_kernel ? d->machine->slots / f->clock_before[f->lowered.count].slots
                             : d->machine == f->lowered.instructions;
    double loads = d->run_count * share * f->needs.spill_load_bytes / WORD_BYTES,
           stores = d->run_count * share * f->needs.spill_store_bytes / WORD_BYTES;
    d->demand.of[RESOURCE_ISSUE] += card_ns((loads + stores) / SCHEDULERS);
    d->demand.of[RESOURCE_L1] +=
        card_ns(loads * c->l1_request_cycles +
                stores * LINE_BYTES / SECTOR_BYTES * c->l1_write_sector_cycles);
    d->demand.of[RESOURCE_L2] += stores * LINE_BYTES / c->l2_write_gb_s;
}

/* Warps' clocks were kept with usual latencies. These sums tell how to correct them. */
typedef struct {
    double near, far, real;
} clock_totals;

static void add_function(launch_demands *all, const tally *t, const timed_function *f,
                         unsigned warp_count, clock_totals *clocks)
{
    size_t first = all->instruction_count;
    instruction_time *times = alloc_zeroed(f->lowered.count + 1, sizeof *times);
    int64_t runs = 0, lanes = 0;
    for (size_t i = 0; i < f->lowered.count; i++) {
        const machine_instruction *m = &f->lowered.instructions[i];
        runs += f->tallies[i].run_step;
        lanes += f->tallies[i].lane_step;
        times[i] = (instruction_time){(double)runs, m->latency, .busy_cycles = m->cycles};
        if (runs <= 0)
            continue;
        instruction_demand *d = ARRAY_PUSH(all->instructions, all->instruction_count);
        *d = (instruction_demand){m, &f->tallies[i], (double)runs, .lane_count = (double)lanes};
        if (instruction_is_access(m))
            charge_access(d, &times[i], warp_count, all->imbalance);
        charge_pipes(d);
        charge_spills(d, f, f->function == t->kernel->function);
    }
    pipeline_run(f->pipeline, times);
    for (instruction_demand *d = all->instructions + first;
         d < all->instructions + all->instruction_count; d++) {
        size_t i = (size_t)(d->machine - f->lowered.instructions);
        d->demand.of[RESOURCE_LATENCY] = times[i].caused_cycles;
        clocks->near += d->run_count * (f->clock_before[i + 1].near - f->clock_before[i].near);
        clocks->far += d->run_count * (f->clock_before[i + 1].far - f->clock_before[i].far);
        clocks->real += d->run_count * times[i].cycles;
    }
    free(times);
}

static double hot_atomic_ns(const tally *t)
{
    double ns = 0;
    for (size_t wave = 0; wave < ATOMIC_WAVES; wave++) {
        uint32_t slice = 0, sector = 0;
        for (size_t i = 0; t->atomics[wave] && i < ATOMIC_BUCKETS; i++) {
            slice = MAX(slice, t->atomics[wave]->slices[i]);
            sector = MAX(sector, t->atomics[wave]->sectors[i]);
        }
        ns += MAX(slice * c->atomic_slice_ns, sector * c->atomic_float_ns);
    }
    return ns;
}

/* Costs of the whole launch go to the instructions that are most to blame. */
static void add_up(launch_demands *all, const tally *t)
{
    instruction_demand *end = all->instructions + all->instruction_count;
    double dirtied = 0, fetched = 0, passes = 0;
    for (const instruction_demand *d = all->instructions; d < end; d++) {
        dirtied += d->tally->dirtied_bytes;
        fetched += d->tally->dram_bytes;
        passes += (double)d->tally->atomic_passes;
    }
    all->hot_atomic_ns = hot_atomic_ns(t);
    for (instruction_demand *d = all->instructions; d < end; d++) {
        double share =
            ratio(d->tally->dirtied_bytes, dirtied, ratio(d->tally->dram_bytes, fetched, 0));
        if (d->tally->space == SPACE_GLOBAL)
            all->used_bytes +=
                (double)d->tally->request_count *
                ratio((double)d->tally->used_bytes, (double)d->tally->sampled_count, 0);
        d->demand.of[RESOURCE_DRAM] += share * t->write_back_ns;
        d->demand.of[RESOURCE_ATOMICS] +=
            all->hot_atomic_ns * ratio((double)d->tally->atomic_passes, passes, 0);
        for (int r = 0; r < RESOURCE_COUNT; r++)
            all->total.of[r] += d->demand.of[r];
        all->total.multiply += d->demand.multiply;
    }
}

/* A managed buffer moves whole, as the driver fetches far ahead of each fault. */
static void charge_migration(launch_demands *all, const heap *memory)
{
    instruction_demand *end = all->instructions + all->instruction_count;
    double ns = c->page_fault_ns, faults = 0;
    for (const instruction_demand *d = all->instructions; d < end; d++)
        faults += (double)d->tally->faulting_count;
    for (allocation *a = memory->first; a && faults > 0; a = a->next)
        if (a->lies == MANAGED_ARRIVING) {
            a->lies = MANAGED_ON_CARD;
            ns += (double)a->memory.size_bytes / c->migration_gb_s;
        }
    for (instruction_demand *d = all->instructions; d < end; d++)
        d->demand.of[RESOURCE_HOST_LINK] += ns * ratio((double)d->tally->faulting_count, faults, 0);
}

launch_demands demands_of(const tally *t, const launch *l)
{
    launch_demands all = {0};
    clock_totals clocks = {0};
    demands_balance(&all, t, l);
    for (size_t i = 0; i < t->function_count; i++)
        add_function(&all, t, t->functions[i], l->warp_count, &clocks);
    charge_migration(&all, l->request.heap);
    add_up(&all, t);
    all.waited_cycles = MAX(all.total.of[RESOURCE_LATENCY], 1);
    all.total.of[RESOURCE_LAUNCH] = c->launch_ns;
    all.total.of[RESOURCE_DISPATCH] = (double)l->block_count * c->block_dispatch_ns;
    bool is_far = clocks.real > clocks.near && clocks.far > 0;
    all.total.of[RESOURCE_LATENCY] =
        demands_latency_ns(t, l, is_far ? 1 : ratio(clocks.real, clocks.near, 1),
                           is_far ? (clocks.real - clocks.near) / clocks.far : 0);
    return all;
}
