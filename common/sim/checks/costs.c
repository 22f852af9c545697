/* Counts instructions, memory traffic and branches as Nsight Compute does, for each line. */
#include <stdlib.h>

#include "sim/checks/banks.h"
#include "sim/checks/checks.h"

enum { SECTOR_BYTES = 32, STRETCHES = 256 };

/* Counting whole stretches spares a look at every op that is run. */
typedef struct {
    const op *first, *last;
    uint64_t run_count, divergent_count;
} tally;

struct costs {
    side_table sites;
    tally recent[STRETCHES];
};

static inline uint64_t *spent_at(costs *c, const op *o)
{
    return side_get(&c->sites, o->site->number, sizeof(counters));
}

static __attribute__((noinline)) void replace_tally(costs *c, tally *old, tally next)
{
    for (const op *o = old->first; o && o <= old->last; o++)
        spent_at(c, o)[COUNTER_INSTRUCTIONS] += o->weight * old->run_count;
    if (old->last && old->last->kind == OP_BRANCH && old->last->is_guarded) {
        spent_at(c, old->last)[COUNTER_BRANCHES] += old->run_count;
        spent_at(c, old->last)[COUNTER_DIVERGENT_BRANCHES] += old->divergent_count;
    }
    *old = next;
}

static void count_stretch(void *state, const stretch *s)
{
    size_t hash = ((uintptr_t)s->first + 3 * (uintptr_t)s->last) * 0x9e3779b97f4a7c15 >> 32;
    tally *t = &((costs *)state)->recent[hash % STRETCHES];
    bool diverges = s->taking && s->taking != s->active;
    if (t->first != s->first || t->last != s->last) {
        replace_tally(state, t, (tally){s->first, s->last, 1, diverges});
        return;
    }
    t->run_count++;
    t->divergent_count += diverges;
}

static void end_launch(void *state, UNUSED const launch *l)
{
    for (size_t i = 0; i < STRETCHES; i++)
        replace_tally(state, &((costs *)state)->recent[i], (tally){0});
}

static __attribute__((noinline)) unsigned count_unordered_sectors(const memory_access *a)
{
    size_t seen[WARP_SIZE];
    unsigned count = 0;
    uint64_t hashes[4] = {0}; // Most sectors can be told to be new without a search.
    FOR_EACH_RUN (run, a) {
        size_t last = (run->offset + run->size_bytes - 1) / SECTOR_BYTES;
        for (size_t sector = run->offset / SECTOR_BYTES; sector <= last; sector++) {
            size_t hash = sector * 0x9e3779b97f4a7c15 >> 56;
            unsigned known = hashes[hash / 64] >> hash % 64 & 1 ? count : 0;
            hashes[hash / 64] |= 1ULL << hash % 64;
            while (known && seen[known - 1] != sector)
                known--;
            if (!known)
                seen[count++] = sector;
        }
    }
    return count;
}

/* A buffer counts as starting a sector. Registered memory may not, but that is only chance.
 * Returns 0 if the runs do not ascend. */
static inline unsigned count_ordered_sectors(const memory_access *a)
{
    size_t count = 0, next = 0;
    FOR_EACH_RUN (run, a) {
        size_t first = run->offset / SECTOR_BYTES;
        size_t end = (run->offset + run->size_bytes - 1) / SECTOR_BYTES + 1;
        if (first + 1 < next)
            return 0;
        count += end - (first > next ? first : next);
        next = end;
    }
    return (unsigned)count;
}

static unsigned count_sectors(const memory_access *a)
{
    unsigned count = count_ordered_sectors(a);
    return count ? count : count_unordered_sectors(a);
}

/* Whether it plainly has no bank conflicts. */
static inline bool is_in_one_pass(const memory_access *a)
{
    return a->runs_end == a->runs + 1 || a->extent.size_bytes <= (BANKS - 1) * BANK_BYTES + 1;
}

/* A bank gives one word in a pass, to as many lanes as want that word. */
static __attribute__((noinline)) unsigned conflicts_among(const memory_access *a, lane_mask group)
{
    size_t unit_bytes = a->size_bytes > BANK_BYTES ? a->size_bytes : BANK_BYTES;
    unsigned shift = (unsigned)__builtin_ctzl(unit_bytes),
             bank_mask = (BANKS * BANK_BYTES >> shift) - 1;
    lane_mask banks = 0;
    FOR_EACH_LANE (lane, group)
        banks |= lane_bit[a->offset[lane] >> shift & bank_mask];
    if (lane_count(banks) == lane_count(group))
        return 0;
    size_t units[BANKS][WARP_SIZE];
    uint8_t depth[BANKS] = {0}, deepest = 1;
    FOR_EACH_LANE (lane, group) {
        size_t unit = a->offset[lane] >> shift, bank = unit & bank_mask, known = 0;
        while (known < depth[bank] && units[bank][known] != unit)
            known++;
        if (known == depth[bank])
            units[bank][depth[bank]++] = unit;
        deepest = depth[bank] > deepest ? depth[bank] : deepest;
    }
    return deepest - 1U;
}

static __attribute__((noinline)) unsigned count_bank_conflicts(const memory_access *a)
{
    unsigned group_size =
        lanes_served_together(a, a->size_bytes > BANK_BYTES ? a->size_bytes : BANK_BYTES);
    unsigned conflicts = 0;
    for (unsigned first = 0; first < WARP_SIZE; first += group_size)
        conflicts += conflicts_among(a, a->active & ALL_LANES >> (WARP_SIZE - group_size) << first);
    return conflicts;
}

static __attribute__((noinline)) void count_in_full(costs *c, const memory_access *a)
{
    uint64_t *spent = spent_at(c, a->op);
    bool loads = a->op->kind == OP_LOAD, is_atomic = a->op->kind == OP_ATOMIC;
    if (a->space == SPACE_SHARED && is_atomic) {
        spent[COUNTER_SHARED_ATOMICS] += lane_count(a->active);
    } else if (a->space == SPACE_SHARED) {
        spent[COUNTER_SHARED_REQUESTS] += a->is_first;
        spent[COUNTER_BANK_CONFLICTS] += is_in_one_pass(a) ? 0 : count_bank_conflicts(a);
    }
    // How often grid.sync() polls is the schedule's doing, and no cost of the program's.
    if (a->space != SPACE_GLOBAL || a->op->memory.space == SPACE_CONST ||
        a->allocation == a->warp->block->launch->grid_barrier)
        return;
    if (is_atomic) {
        spent[COUNTER_GLOBAL_ATOMICS] += lane_count(a->active);
        spent[COUNTER_ATOMIC_SECTORS] += count_sectors(a);
    } else {
        spent[loads ? COUNTER_LOAD_REQUESTS : COUNTER_STORE_REQUESTS] += a->is_first;
        spent[loads ? COUNTER_LOAD_SECTORS : COUNTER_STORE_SECTORS] += count_sectors(a);
    }
    if (allocation_is_on_host(a->allocation))
        spent[loads ? COUNTER_BYTES_TO_DEVICE : COUNTER_BYTES_TO_HOST] +=
            lane_count(a->active) * a->size_bytes;
}

/* The commonest cases are told apart first, where they need no calls. */
static void count_access(void *state, const memory_access *a)
{
    const op *o = a->op;
    uint64_t *spent = side_find(&((costs *)state)->sites, o->site->number);
    bool is_usual = spent && o->kind != OP_ATOMIC && a->is_first, loads = o->kind == OP_LOAD;
    unsigned sectors;
    if (is_usual && a->space == SPACE_SHARED && is_in_one_pass(a)) {
        spent[COUNTER_SHARED_REQUESTS]++;
    } else if (is_usual && o->memory.space != SPACE_CONST && a->space == SPACE_GLOBAL &&
               a->allocation->kind <= ALLOCATION_MANAGED && (sectors = count_ordered_sectors(a))) {
        spent[loads ? COUNTER_LOAD_REQUESTS : COUNTER_STORE_REQUESTS]++;
        spent[loads ? COUNTER_LOAD_SECTORS : COUNTER_STORE_SECTORS] += sectors;
    } else {
        count_in_full(state, a);
    }
}

static void destroy(void *state)
{
    side_clear(&((costs *)state)->sites, free);
}

static void merge(void *whole, void *part)
{
    const side_table *sites = &((costs *)part)->sites;
    for (size_t i = 0; i < sites->count; i++) {
        counters *spent = sites->entries[i];
        if (!spent)
            continue;
        counters_add(side_get(&((costs *)whole)->sites, i, sizeof *spent), spent);
        *spent = (counters){0};
    }
}

const side_table *costs_by_site(const costs *c)
{
    return &c->sites;
}

const observer cost_counter = {
    .launch_end = end_launch,
    .ran = count_stretch,
    .before_access = count_access,
    .destroy = destroy,
    .state_bytes = sizeof(costs),
    .part = &cost_counter,
    .merge = merge,
};
