/* Gathers what the caches need from each request to memory. Most leave only a count. */
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/checks/banks.h"
#include "sim/report/settings.h"
#include "sim/timing/tally.h"

enum { MOST_LINES = 4 * WARP_SIZE, NEAR_LINES = 4, L1_TOUCHES_OF_WARP = 1 << 13 };

typedef struct {
    size_t count;
    uint64_t lines[MOST_LINES];
    uint32_t words[MOST_LINES];
} line_set;

static void add_words(line_set *set, uint64_t line, uint32_t words)
{
    size_t i = set->count;
    while (i && set->lines[i - 1] != line)
        i--;
    if (!i) {
        set->lines[set->count] = line;
        set->words[set->count] = 0;
        i = ++set->count;
    }
    set->words[i - 1] |= words;
}

static inline uint64_t first_line(const lane_run *run)
{
    return run->offset / LINE_BYTES;
}

static inline uint64_t last_line(const lane_run *run)
{
    return (run->offset + run->size_bytes - 1) / LINE_BYTES;
}

/* The line must be one of the run's. */
static uint32_t words_in(const lane_run *run, uint64_t line)
{
    size_t start = line * LINE_BYTES, end = MIN(run->offset + run->size_bytes - start, LINE_BYTES);
    return UINT32_MAX << (MAX(run->offset, start) - start) / WORD_BYTES &
           UINT32_MAX >> (LINE_BYTES - end) / WORD_BYTES;
}

/* A card interleaves the lanes' local memory, word by word. */
static void find_lines(const memory_access *a, line_set *set)
{
    size_t stride = a->memory->size_bytes / WARP_SIZE;
    set->count = 0;
    FOR_EACH_LANE (lane, a->space == SPACE_LOCAL ? a->active : 0)
        for (size_t k = 0; k < a->size_bytes; k += WORD_BYTES)
            add_words(set, (a->offset[lane] - lane * stride + k) / WORD_BYTES, lane_bit[lane]);
    for (const lane_run *run = a->runs; a->space != SPACE_LOCAL && run < a->runs_end; run++)
        for (uint64_t line = first_line(run); line <= last_line(run); line++)
            add_words(set, line, words_in(run, line));
}

/* ---- Banks ---- */

/* A bank gives one word in a pass: to all lanes that want it if they share, and otherwise to one.
 */
static unsigned passes_of(const memory_access *a, lane_mask group, unsigned unit_bytes, bool shares)
{
    size_t units[WARP_SIZE], count = 0;
    unsigned depth[BANKS] = {0}, deepest = 0, shift = (unsigned)__builtin_ctz(unit_bytes);
    FOR_EACH_LANE (lane, group) {
        size_t unit = a->offset[lane] >> shift;
        unsigned *bank = &depth[unit & ((BANKS * WORD_BYTES >> shift) - 1)];
        size_t known = shares && *bank ? count : 0;
        while (known && units[known - 1] != unit)
            known--;
        units[count] = unit;
        count += !known;
        *bank += !known;
        deepest = MAX(deepest, *bank);
    }
    return deepest;
}

static void count_passes(instruction_tally *own, const memory_access *a,
                         const machine_instruction *m)
{
    unsigned unit_bytes = MAX(MAX(a->size_bytes, m->wide_bytes), WORD_BYTES),
             group = lanes_served_together(a, unit_bytes);
    bool shares =
        a->op->kind != OP_ATOMIC || m->adds_one || (m->is_uniform && m->type & TYPES_INT32);
    for (unsigned first = 0; first < WARP_SIZE; first += group) {
        unsigned passes =
            passes_of(a, a->active & ALL_LANES >> (WARP_SIZE - group) << first, unit_bytes, shares);
        own->pass_count += passes;
        own->least_pass_count += passes > 0;
    }
}

static bool runs_ascend(const memory_access *a)
{
    for (const lane_run *run = a->runs + 1; run < a->runs_end; run++)
        if (run->offset < run[-1].offset + run[-1].size_bytes)
            return false;
    return true;
}

/* Returns how many places are used, and adds up for each lane how many others have its place. */
static unsigned count_places(const memory_access *a, uint64_t *rival_count)
{
    if (a->run_starts != a->active && runs_ascend(a))
        return lane_count(a->active);
    unsigned count = 0;
    for (lane_mask left = a->active, same; left; left &= ~same, count++) {
        size_t offset = a->offset[lane_first(left)];
        uint64_t found = 0;
        for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
            found |= (uint64_t)(a->offset[lane] == offset) << lane;
        same = left & (lane_mask)found;
        *rival_count += (uint64_t)lane_count(same) * (lane_count(same) - 1);
    }
    return count;
}

/* ---- Samples ---- */

static void note_for_l1(tally *t, instruction_tally *own, const memory_access *a,
                        const machine_instruction *m, const line_set *set)
{
    const warp *w = a->warp;
    running_block *r = t->running.entries[w->block->number];
    struct running_warp *requester = &r->warps[w->index];
    uint64_t turn = r->position / t->processor_count, wave = turn / t->resident_blocks;
    uint64_t round = requester->request_count++;
    requester->batch += requester->in_batch == L1_BATCH;
    requester->in_batch = requester->in_batch % L1_BATCH + 1;
    if (requester->touch_count >= MIN(L1_TOUCHES_OF_WARP, t->touch_limit) || wave >> 12)
        return;
    // The warps of the blocks that share a processor take turns, a batch each.
    uint64_t processor = r->position % t->processor_count,
             place = turn % t->resident_blocks * WARP_SIZE + w->index;
    uint64_t owner =
        a->space == SPACE_LOCAL ? ~(place + (a->frame->depth << 16)) : a->allocation->serial;
    for (size_t i = 0; i < set->count; i++)
        *touches_add(&t->l1, 1) =
            (touch){((((processor << 12 | wave) << 14 | requester->batch) << 12 | place) << 3 |
                     (requester->in_batch -
                      1)) << 7 |
                        i,
                    line_key(owner, set->lines[i]),
                    own,
                    set->words[i],
                    (uint32_t)(wave << 14 | round),
                    .writes = a->op->kind == OP_STORE,
                    .is_uncached = m->is_uncached,
                    .is_first = i == 0};
    requester->touch_count += (uint32_t)set->count;
}

static __attribute__((noinline)) void sample(tally *t, instruction_tally *own,
                                             const memory_access *a, const machine_instruction *m)
{
    bool is_constant = m->space == SPACE_CONST || a->space == SPACE_PARAM;
    own->space = MAX(own->space, is_constant ? SPACE_CONST : a->space);
    own->sampled_count++;
    own->lane_count += lane_count(a->active);
    unsigned distinct = count_places(a, &own->rival_count);
    own->used_bytes += (uint64_t)distinct * a->size_bytes;
    if (is_constant || a->space == SPACE_LOCAL) { // Each lane's local memory has its own bank.
        unsigned least = (a->size_bytes + WORD_BYTES - 1) / WORD_BYTES;
        own->pass_count += is_constant ? distinct : least;
        own->least_pass_count += is_constant ? 1 : least;
    } else {
        count_passes(own, a, m);
    }
    if (is_constant || a->space == SPACE_SHARED)
        return;
    line_set set;
    find_lines(a, &set);
    own->line_count += set.count;
    for (size_t i = 0; i < set.count; i++)
        own->sector_count += sector_count(set.words[i]);
    note_for_l1(t, own, a, m, &set);
}

/* A block that has had its share of touches leaves every other one, then every fourth, and so on.
 */
static __attribute__((noinline)) void note_for_l2(tally *t, instruction_tally *own,
                                                  const memory_access *a, uint64_t line)
{
    running_block *r = t->running.entries[a->warp->block->number];
    uint64_t number = r->touch_count++,
             thinning = 1ULL << (63 - __builtin_clzll(number / t->touch_limit | 1));
    if (number % thinning)
        return;
    uint32_t words = 0;
    bool has_neighbour = false, has_others = false;
    FOR_EACH_RUN (run, a)
        for (uint64_t other = first_line(run); other <= last_line(run); other++) {
            words |= other == line ? words_in(run, line) : 0;
            has_others |= other != line;
            has_neighbour |= other != line && other + NEAR_LINES - line <= 2 * NEAR_LINES;
        }
    *touches_add(&t->l2, 1) = (touch){r->position << 32 | MIN(number, UINT32_MAX),
                                      line_key(a->allocation->serial, line),
                                      own,
                                      words,
                                      r->position % 2,
                                      (uint16_t)MIN(thinning, UINT16_MAX),
                                      .writes = a->op->kind != OP_LOAD,
                                      .is_uncached = a->op->kind == OP_ATOMIC,
                                      .is_scattered = has_others && !has_neighbour};
}

static __attribute__((noinline)) void sample_lines(tally *t, instruction_tally *own,
                                                   const memory_access *a)
{
    uint64_t noted[WARP_SIZE];
    size_t count = 0;
    FOR_EACH_RUN (run, a)
        for (uint64_t line = first_line(run); line <= last_line(run); line++) {
            size_t known = line_is_sampled(line_key(a->allocation->serial, line)) ? 0 : count + 1;
            while (known < count && noted[known] != line)
                known++;
            if (known == count)
                note_for_l2(t, own, a, noted[count++] = line);
        }
}

static inline bool has_sampled_line(const memory_access *a)
{
    uint64_t serial = a->allocation->serial;
    FOR_EACH_RUN (run, a) {
        uint64_t line = first_line(run);
        do {
            if (line_is_sampled(line_key(serial, line)))
                return true;
        } while (line++ < last_line(run));
    }
    return false;
}

/* ---- Atomics ---- */

static __attribute__((noinline)) void
load_slices(tally *t, instruction_tally *own, const memory_access *a, const machine_instruction *m)
{
    const block *b = a->warp->block;
    uint64_t together =
        MAX(t->processor_count * t->resident_blocks, b->launch->block_count / ATOMIC_WAVES + 1);
    atomic_load **load = &t->atomics[b->position / together];
    *load = *load ? *load : alloc_zeroed(1, sizeof **load);
    // ptxas has one lane act for all, if it can see that they have one address.
    bool is_merged =
        m->is_uniform && m->type & TYPES_INTEGER && !mnemonic_has(m, "cas exch inc dec");
    lane_mask left = is_merged ? lane_bit[lane_first(a->active)] : a->active;
    while (left) { // Each round is a pass: one lane for each word of a sector.
        size_t sector = a->offset[lane_first(left)] / SECTOR_BYTES;
        uint8_t depth[SECTOR_WORDS] = {0}, passes = 0;
        FOR_EACH_LANE (lane, left) {
            if (a->offset[lane] / SECTOR_BYTES != sector)
                continue;
            uint8_t *word = &depth[a->offset[lane] / WORD_BYTES % SECTOR_WORDS];
            ++*word;
            passes = MAX(passes, *word);
            left &= ~lane_bit[lane];
        }
        uint64_t serial = a->allocation->serial,
                 slice = sector * SECTOR_BYTES / (uint64_t)sim_settings.card.atomic_slice_bytes;
        own->atomic_passes += passes;
        (*load)->slices[(line_key(serial, 0) / 2 + slice) % ATOMIC_BUCKETS] += passes;
        if (m->type & TYPES_FLOAT)
            (*load)->sectors[(line_key(serial, 0) / 2 + sector) % ATOMIC_BUCKETS] += passes;
    }
}

void tally_access(tally *t, const memory_access *a)
{
    timed_function *f = tally_function(t, a->frame->function);
    const machine_instruction *m = &f->lowered.instructions[a->op->instruction];
    instruction_tally *own = &f->tallies[a->op->instruction];
    // ptxas may have found that no array needs to be in memory.
    if (!instruction_is_access(m) ||
        (a->space == SPACE_LOCAL && f->needs.registers && !f->needs.frame_bytes))
        return;
    own->request_count++;
    if (((const running_block *)t->running.entries[a->warp->block->number])->is_sampled)
        sample(t, own, a, m);
    if (a->space != SPACE_GLOBAL || m->space == SPACE_CONST)
        return;
    if (a->allocation->kind == ALLOCATION_MANAGED && a->allocation->lies != MANAGED_ON_CARD) {
        if (a->allocation->lies == MANAGED_ON_HOST)
            a->allocation->lies = MANAGED_ARRIVING;
        own->faulting_count++;
    }
    if (allocation_is_on_host(a->allocation))
        own->host_bytes += (uint64_t)lane_count(a->active) * a->size_bytes;
    else if (has_sampled_line(a))
        sample_lines(t, own, a);
    if (a->op->kind == OP_ATOMIC)
        load_slices(t, own, a, m);
}
