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

static struct {
    entry *entries;
    size_t capacity, count;
    uint64_t thread_accesses, serial_accesses, busiest;
} work;

/* Words that differ only in their last bits, as counts and offsets do, share a cache line. */
static entry *place_for(uint32_t word)
{
    size_t index = (((word >> 3) * 0x9e3779b97f4a7c15) >> 32 << 3) + (word & 7);
    entry *e;
    do
        e = &work.entries[index++ & (work.capacity - 1)];
    while (e->word && e->word != word);
    return e;
}

static entry *entry_for(uint32_t word)
{
    if (2 * work.count >= work.capacity) {
        entry *old = work.entries;
        size_t old_capacity = work.capacity;
        work.capacity = old_capacity ? 2 * old_capacity : 1024;
        work.entries = alloc_zeroed(work.capacity, sizeof *old);
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].word)
                *place_for(old[i].word) = old[i];
        free(old);
    }
    entry *e = place_for(word);
    work.count += !e->word;
    e->word = word;
    return e;
}

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void see_word(uint32_t word, bool is_load)
{
    if (!word)
        return;
    entry *e = entry_for(word);
    e->seen |= !is_load                ? SEEN_STORED
               : e->seen & SEEN_STORED ? SEEN_LOADED
                                       : SEEN_LOADED | SEEN_GIVEN;
}

static void see_access(const memory_access *a)
{
    if (a->space != SPACE_GLOBAL)
        return;
    uint32_t *counts = a->warp->block->access_counts + warp_thread(a->warp, 0);
    work.thread_accesses += lane_count(a->active);
    FOR_EACH_LANE (lane, a->active) {
        work.busiest = ++counts[lane] > work.busiest ? counts[lane] : work.busiest;
        size_t end = a->offset[lane] + a->size_bytes;
        for (size_t at = a->offset[lane] & ~(size_t)3; at < end && at + 4 <= a->memory->size_bytes;
             at += 4)
            see_word(word_at(a->memory->bytes + at), a->op->kind == OP_LOAD);
    }
}

static void begin_block(block *b)
{
    if (!b->access_counts)
        b->access_counts = alloc_zeroed(CARD_THREADS_PER_BLOCK, sizeof *b->access_counts);
    memset(b->access_counts, 0, b->launch->thread_count * sizeof *b->access_counts);
}

static void end_launch(launch *l)
{
    (void)l;
    work.serial_accesses += work.busiest;
    work.busiest = 0;
}

void work_reset(void)
{
    free(work.entries);
    memset(&work, 0, sizeof work);
}

void work_add_input(const uint8_t *bytes, size_t size_bytes)
{
    for (size_t at = 0; at + 4 <= size_bytes; at += 4)
        if (word_at(bytes + at))
            entry_for(word_at(bytes + at))->input_count++;
}

void work_add_output(const uint8_t *bytes, size_t size_bytes)
{
    for (size_t at = 0; at + 4 <= size_bytes; at += 4)
        if (word_at(bytes + at))
            entry_for(word_at(bytes + at))->output_count++;
}

void work_totals(counters *spent)
{
    spent->of[COUNTER_THREAD_ACCESSES] = work.thread_accesses;
    spent->of[COUNTER_SERIAL_ACCESSES] = work.serial_accesses;
    for (size_t i = 0; i < work.capacity; i++) {
        const entry *e = &work.entries[i];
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
};
