#include "sim/timing/traffic.h"

#include <stdlib.h>
#include <sys/param.h>

#include "sim/report/settings.h"

enum { LEAST_L1_BYTES = 16 << 10 };

/* By radix, a byte at a time, leaving out the many in which all are alike. Only one thread does
 * this, while the others wait. */
static void sort_touches(touch_list *list, touch_list *spare)
{
    uint64_t varying = 0;
    for (size_t i = 1; i < list->count; i++)
        varying |= list->items[i].order ^ list->items[0].order;
    spare->count = 0;
    touches_add(spare, list->count);
    while (varying) {
        unsigned shift = (unsigned)__builtin_ctzll(varying);
        size_t starts[UINT8_MAX + 2] = {0};
        touch_list from = *list;
        for (size_t i = 0; i < from.count; i++)
            starts[(uint8_t)(from.items[i].order >> shift) + 1]++;
        for (size_t digit = 1; digit <= UINT8_MAX; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < from.count; i++)
            spare->items[starts[(uint8_t)(from.items[i].order >> shift)]++] = from.items[i];
        *list = *spare;
        *spare = from;
        varying &= ~((uint64_t)UINT8_MAX << shift);
    }
}

void traffic_through_l1(tally *t, size_t shared_bytes)
{
    double size_bytes = MAX(sim_settings.card.l1_kib * 1024 - (double)shared_bytes, LEAST_L1_BYTES);
    cache l1 = cache_create(MIN(size_bytes, 4.0 * LINE_BYTES * (double)t->l1.count));
    sort_touches(&t->l1, &t->spare);
    bool is_slow = false;
    for (const touch *use = t->l1.items; use < t->l1.items + t->l1.count; use++) {
        // Another processor's lines have other names, and so leave as its own come in.
        cache_line evicted,
            *line = use->is_uncached
                        ? &(cache_line){0}
                        : cache_use(&l1, line_key(use->key, use->order >> L1_PROCESSOR_SHIFT),
                                    &evicted);
        uint32_t missed = use->writes ? use->words : use->words & ~line->valid;
        line->valid |= use->writes ? use->words : whole_sectors(missed);
        line->filled_at = missed && !use->writes ? use->round + 1 : line->filled_at;
        // A line that another warp has only just asked for is still on its way.
        bool waits = missed || line->filled_at == use->round + 1;
        is_slow &= !use->is_first;
        use->by->l1_request_count += use->is_first;
        use->by->l1_slow_count += waits && !is_slow;
        is_slow |= waits;
        use->by->l1_missed_lines += missed != 0;
        use->by->l1_missed_sectors += sector_count(missed);
    }
    free(l1.lines);
}

/* ---- L2 ---- */

typedef struct {
    double read_bytes, written_bytes, write_ns;
} dram_totals;

/* DRAM is read two sectors at a time. */
static uint32_t whole_bursts(uint32_t words)
{
    return (words & 0xffff ? 0xffff : 0) | (words >> 16 ? 0xffff0000 : 0);
}

static double bytes_of(uint32_t words)
{
    return WORD_BYTES * __builtin_popcount(words);
}

static double read_ns(double bytes, bool is_scattered)
{
    const card *c = &sim_settings.card;
    return bytes > 0 ? MAX(bytes / c->dram_read_gb_s, is_scattered ? c->dram_scattered_read_ns : 0)
                     : 0;
}

/* A sector that is only partly known must be read first. */
static void write_back(dram_totals *sum, const cache_line *line, double weight)
{
    const card *c = &sim_settings.card;
    double written = bytes_of(whole_bursts(line->dirty)),
           read = bytes_of(whole_bursts(whole_sectors(line->dirty) & ~line->valid));
    double least_ns = line->is_scattered && line->dirty
                          ? c->dram_scattered_write_ns - c->dram_scattered_read_ns
                          : 0;
    sum->write_ns +=
        weight * (MAX(written / c->dram_write_gb_s, least_ns) + read_ns(read, line->is_scattered));
    sum->read_bytes += weight * read;
    sum->written_bytes += weight * written;
}

static void use_l2(l2_cache *l2, const touch *use, dram_totals *sum)
{
    for (int side = 0; side < 2 && !l2->sides[side].lines; side++)
        l2->sides[side] = cache_create(sim_settings.card.l2_mib * (1 << 20) / 2 / L2_SAMPLING);
    double weight = (double)use->weight * L2_SAMPLING;
    unsigned home = use->key >> 23 & 1, side = use->is_uncached ? home : use->round;
    cache_line evicted, *near = cache_use(&l2->sides[side], use->key, &evicted), *own = near;
    write_back(sum, &evicted, weight);
    bool reads = !use->writes || use->is_uncached;
    if (!use->writes && !(use->words & ~near->valid))
        return;
    if (side != home) {
        own = cache_use(&l2->sides[home], use->key, &evicted);
        write_back(sum, &evicted, weight);
    }
    uint32_t fetched = reads ? whole_bursts(use->words & ~own->valid) : 0;
    use->by->far_lines += side != home && !fetched ? weight : 0;
    use->by->dram_lines += fetched ? weight : 0;
    use->by->dram_bytes += weight * bytes_of(fetched);
    use->by->dram_ns += weight * read_ns(bytes_of(fetched), use->is_scattered);
    sum->read_bytes += weight * bytes_of(fetched);
    own->valid |= fetched | use->words;
    near->valid |= reads ? whole_bursts(use->words) & own->valid : use->words;
    if (use->writes) {
        use->by->dirtied_bytes += weight * bytes_of(whole_sectors(use->words));
        own->is_scattered = own->dirty ? own->is_scattered : use->is_scattered;
        own->dirty |= use->words;
        // Once most of it is written, its neighbours are as well.
        own->is_scattered &= sector_count(own->dirty) < LINE_BYTES / SECTOR_BYTES;
    }
}

void traffic_through_l2(tally *t, l2_cache *l2)
{
    const card *c = &sim_settings.card;
    dram_totals sum = {0};
    sort_touches(&t->l2, &t->spare);
    for (const touch *use = t->l2.items; use < t->l2.items + t->l2.count; use++)
        use_l2(l2, use, &sum);
    // Turning between reading and writing takes time too.
    double turning_ns =
        MAX(0, 2 / c->dram_copy_gb_s - 1 / c->dram_read_gb_s - 1 / c->dram_write_gb_s);
    t->write_back_ns = sum.write_ns + turning_ns * MIN(sum.read_bytes, sum.written_bytes);
    t->dram_bytes = sum.read_bytes + sum.written_bytes;
}

void l2_write(l2_cache *l2, const allocation *a, size_t offset, size_t size_bytes)
{
    size_t end = (offset + size_bytes + LINE_BYTES - 1) / LINE_BYTES,
           kept = (size_t)(2 * sim_settings.card.l2_mib * (1 << 20) / LINE_BYTES);
    for (size_t line = MAX(offset / LINE_BYTES, end - MIN(end, kept)); line < end; line++) {
        uint64_t key = line_key(a->serial, line);
        if (line_is_sampled(key))
            use_l2(l2,
                   &(touch){.key = key,
                            .by = &(instruction_tally){0},
                            .words = UINT32_MAX,
                            .round = key >> 23 & 1,
                            .writes = true},
                   &(dram_totals){0});
    }
}

void l2_destroy(l2_cache *l2)
{
    free(l2->sides[0].lines);
    free(l2->sides[1].lines);
}
