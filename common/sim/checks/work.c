/* Measures whether a span's results were made by kernels, and by how many threads.
 *
 * It goes by values, not addresses, so the data may be staged, converted and moved on its way. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/checks/checks.h"

enum {
    SEEN_LOADED = 1,
    SEEN_STORED = 2,
    SEEN_GIVEN = 4, // Loaded before any kernel had stored it.
};

typedef struct {
    uint32_t word; // 0 marks an empty entry.
    uint32_t seen;
    uint32_t input_count, output_count;
} entry;

struct work {
    entry *entries;
    size_t capacity, count;
    uint64_t thread_accesses, serial_accesses, busiest;
    side_table blocks; // The accesses of each of its threads.
};

/* Words that differ only in their last bits, as counts and offsets do, share a cache line. */
static size_t index_for(uint32_t word)
{
    return (((word >> 3) * 0x9e3779b97f4a7c15) >> 32 << 3) + (word & 7);
}

static entry *place_for(const work *w, uint32_t word)
{
    size_t index = index_for(word);
    entry *e;
    do
        e = &w->entries[index++ & (w->capacity - 1)];
    while (e->word && e->word != word);
    return e;
}

static entry *entry_for(work *w, uint32_t word)
{
    if (2 * w->count >= w->capacity) {
        entry *old = w->entries;
        size_t old_capacity = w->capacity;
        w->capacity = old_capacity ? 2 * old_capacity : 1024;
        w->entries = alloc_zeroed(w->capacity, sizeof *old);
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].word)
                *place_for(w, old[i].word) = old[i];
        free(old);
    }
    entry *e = place_for(w, word);
    w->count += !e->word;
    e->word = word;
    return e;
}

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* A large table misses the processor's cache on nearly every word. So the misses overlap. */
static void fetch_ahead(const work *w, const uint8_t *bytes, size_t at, size_t size_bytes)
{
    if (w->capacity && at + 4 <= size_bytes)
        __builtin_prefetch(&w->entries[index_for(word_at(bytes + at)) & (w->capacity - 1)], 1);
}

static void see_word(work *w, uint32_t word, bool is_load)
{
    if (!word)
        return;
    entry *e = entry_for(w, word);
    e->seen |= !is_load                ? SEEN_STORED
               : e->seen & SEEN_STORED ? SEEN_LOADED
                                       : SEEN_LOADED | SEEN_GIVEN;
}

/* The host may widen floats for a kernel that works in doubles, and narrow its results. */
static void see_doubles(work *w, const memory_access *a, unsigned lane)
{
    for (size_t at = 0; at < a->size_bytes; at += sizeof(double)) {
        double wide;
        memcpy(&wide, a->memory->bytes + a->offset[lane] + at, sizeof wide);
        see_word(w, word_at((const uint8_t *)&(float){(float)wide}), a->op->kind == OP_LOAD);
    }
}

static void see_access(void *state, const memory_access *a)
{
    work *w = state;
    if (a->space != SPACE_GLOBAL)
        return;
    uint32_t *counts =
        (uint32_t *)w->blocks.entries[a->warp->block->number] + warp_thread(a->warp, 0);
    w->thread_accesses += lane_count(a->active);
    FOR_EACH_LANE (lane, a->active)
        fetch_ahead(w, a->memory->bytes, a->offset[lane] & ~(size_t)3, a->memory->size_bytes);
    FOR_EACH_LANE (lane, a->active) {
        w->busiest = ++counts[lane] > w->busiest ? counts[lane] : w->busiest;
        size_t end = a->offset[lane] + a->size_bytes;
        for (size_t at = a->offset[lane] & ~(size_t)3; at < end && at + 4 <= a->memory->size_bytes;
             at += 4)
            see_word(w, word_at(a->memory->bytes + at), a->op->kind == OP_LOAD);
        if (a->op->memory.type == TYPE_F64)
            see_doubles(w, a, lane);
    }
}

static void begin_block(void *state, const block *b)
{
    size_t size_bytes = b->launch->thread_count * sizeof(uint32_t);
    memset(side_get(&((work *)state)->blocks, b->number, size_bytes), 0, size_bytes);
}

static void end_launch(void *state, UNUSED const launch *l)
{
    work *w = state;
    w->serial_accesses += w->busiest;
    w->busiest = 0;
    side_clear(&w->blocks, free);
}

static void destroy(void *state)
{
    free(((work *)state)->entries);
}

void work_add_data(work *w, const uint8_t *bytes, size_t size_bytes, bool is_input)
{
    for (size_t at = 0; at + 4 <= size_bytes; at += 4) {
        fetch_ahead(w, bytes, at + 64, size_bytes);
        entry *e = word_at(bytes + at) ? entry_for(w, word_at(bytes + at)) : NULL;
        if (e)
            ++*(is_input ? &e->input_count : &e->output_count);
    }
}

void work_totals(const work *w, counters *spent)
{
    spent->of[COUNTER_THREAD_ACCESSES] = w->thread_accesses;
    spent->of[COUNTER_SERIAL_ACCESSES] = w->serial_accesses;
    for (size_t i = 0; i < w->capacity; i++) {
        const entry *e = &w->entries[i];
        uint32_t new_outputs = e->input_count ? 0 : e->output_count;
        bool is_computed = (e->seen & (SEEN_STORED | SEEN_GIVEN)) == SEEN_STORED;
        spent->of[COUNTER_INPUT_WORDS] += e->input_count;
        spent->of[COUNTER_INPUT_WORDS_READ] += e->seen & SEEN_LOADED ? e->input_count : 0;
        spent->of[COUNTER_OUTPUT_WORDS] += new_outputs;
        spent->of[COUNTER_OUTPUT_WORDS_COMPUTED] += is_computed ? new_outputs : 0;
    }
}

const observer work_counter = {
    .launch_end = end_launch,
    .block_begin = begin_block,
    .after_access = see_access,
    .destroy = destroy,
    .spans_launches = true,
    .state_bytes = sizeof(work),
};
