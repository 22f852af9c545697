/* The tally of each thread of a trial, and how those are added up. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/host/workers.h"
#include "sim/timing/tally.h"

timed_function *tally_switch_part(tally *t, const function *f)
{
    for (size_t i = 0; i < t->function_count; i++)
        if (t->functions[i]->function == f)
            return t->current = t->functions[i];
    timed_function *own = alloc_zeroed(1, sizeof *own);
    workers_lock(&t->store->lock);
    *own = *store_function(t->store, f, t->kernel);
    workers_unlock(&t->store->lock);
    own->tallies = alloc_zeroed(own->lowered.count + 2, sizeof *own->tallies);
    return t->current = *ARRAY_PUSH(t->functions, t->function_count) = own;
}

void tally_split(void *part, void *whole)
{
    const tally *all = whole;
    tally *t = part;
    tally_clear(t);
    *t = (tally){all->store,
                 all->kernel,
                 .processor_count = all->processor_count,
                 .resident_blocks = all->resident_blocks,
                 .sample_stride = all->sample_stride,
                 .touch_limit = all->touch_limit,
                 .l1 = t->l1,
                 .l2 = t->l2,
                 .is_part = true};
    tally_switch_part(t, all->kernel->function);
}

static void add_tally(instruction_tally *sum, const instruction_tally *part)
{
    for (size_t i = 0; i < offsetof(instruction_tally, space) / sizeof(uint64_t); i++)
        ((uint64_t *)(void *)sum)[i] += ((const uint64_t *)(const void *)part)[i];
    sum->space = part->space > sum->space ? part->space : sum->space;
}

static void repoint(const touch_list *list, const timed_function *from, const timed_function *to)
{
    for (touch *use = list->items; use < list->items + list->count; use++) {
        size_t index = ((uintptr_t)use->by - (uintptr_t)from->tallies) / sizeof *use->by;
        use->by = index < from->lowered.count + 2 ? &to->tallies[index] : use->by;
    }
}

static void append(touch_list *to, const touch_list *from)
{
    if (from->count)
        memcpy(touches_add(to, from->count), from->items, from->count * sizeof *from->items);
}

static void add_atomics(atomic_load **sum, atomic_load **part)
{
    for (size_t i = 0; *sum && i < ATOMIC_BUCKETS; i++) {
        (*sum)->slices[i] += (*part)->slices[i];
        (*sum)->sectors[i] += (*part)->sectors[i];
    }
    if (!*sum) {
        *sum = *part;
        *part = NULL;
    }
}

void tally_merge(void *whole, void *part)
{
    tally *all = whole, *t = part;
    for (size_t i = 0; i < t->function_count; i++) {
        const timed_function *own = t->functions[i], *sum = tally_switch(all, own->function);
        for (size_t k = 0; k < own->lowered.count + 2; k++)
            add_tally(&sum->tallies[k], &own->tallies[k]);
        repoint(&t->l1, own, sum);
        repoint(&t->l2, own, sum);
    }
    append(&all->l1, &t->l1);
    append(&all->l2, &t->l2);
    for (size_t i = 0; i < t->closed_count; i++)
        tally_add_block(all, &t->closed[i]);
    for (size_t wave = 0; wave < ATOMIC_WAVES; wave++)
        if (t->atomics[wave])
            add_atomics(&all->atomics[wave], &t->atomics[wave]);
}
