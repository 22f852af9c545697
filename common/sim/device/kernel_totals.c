#include "sim/device/kernel_totals.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/checks/findings.h"
#include "sim/report/writer.h"

typedef struct kernel_total {
    const char *name;
    place launched_at;
    bool is_library;
    uint64_t longest_ns;
    counters spent;
    prediction time;
    slowness slow[SLOW_CAUSE_COUNT]; // As in the launch that each cost most.
    double saved_ns[SLOW_CAUSE_COUNT];
} kernel_total;

static void add_sums(prediction *sum, const prediction *part)
{
    sum->registers = MAX(sum->registers, part->registers); // Two kernels may have one name.
    sum->spill_bytes = MAX(sum->spill_bytes, part->spill_bytes);
    sum->local_bytes = MAX(sum->local_bytes, part->local_bytes);
    sum->total_ns += part->total_ns;
    for (resource r = 0; r < RESOURCE_COUNT; r++)
        sum->resource_ns[r] += part->resource_ns[r];
    sum->fp32_operations += part->fp32_operations;
    sum->fp64_operations += part->fp64_operations;
    sum->tensor_operations += part->tensor_operations;
    sum->l2_bytes += part->l2_bytes;
    sum->dram_bytes += part->dram_bytes;
}

void kernel_totals_add(kernel_totals *all, const launch_request *request, const counters *spent,
                       const launch_time *time)
{
    size_t i = 0;
    while (i < all->count && strcmp(all->items[i].name, request->kernel->name) != 0)
        i++;
    if (i == all->count)
        *ARRAY_PUSH(all->items, all->count) = (kernel_total){.name = request->kernel->name};
    kernel_total *k = &all->items[i];
    counters_add(&k->spent, spent);
    prediction other = time->whole;
    if (other.total_ns > k->longest_ns) {
        k->longest_ns = other.total_ns;
        k->launched_at = host_stack_place(request->by);
        k->is_library = host_stack_is_library(request->by);
        other = k->time;
        k->time = time->whole;
    }
    add_sums(&k->time, &other);
    k->time.limit = timing_limit_of(&k->time);
    for (slow_cause cause = 0; cause < SLOW_CAUSE_COUNT; cause++) {
        k->saved_ns[cause] += time->slow[cause].saved_ns;
        if (time->slow[cause].saved_ns <= k->slow[cause].saved_ns)
            continue;
        k->slow[cause] = time->slow[cause];
        if (cause >= SLOW_FEW_BLOCKS && !k->is_library)
            k->slow[cause].at = host_stack_place(request->by);
    }
}

static int costliest_first(const void *left, const void *right)
{
    const slow_note *a = left, *b = right;
    return a->saved_ns != b->saved_ns ? (a->saved_ns < b->saved_ns ? 1 : -1)
                                      : strcmp(a->kernel, b->kernel);
}

void kernel_totals_make_notes(const kernel_totals *all)
{
    double all_ns = 0;
    for (size_t i = 0; i < all->count; i++)
        all_ns += (double)all->items[i].time.total_ns;
    slow_note *notes = alloc_zeroed(all->count * SLOW_CAUSE_COUNT + 1, sizeof *notes), *end = notes;
    for (const kernel_total *k = all->items; k < all->items + all->count; k++)
        for (slow_cause cause = 0; cause < SLOW_CAUSE_COUNT; cause++) {
            *end = (slow_note){cause,
                               &k->slow[cause],
                               k->name,
                               k->spent.of[COUNTER_LAUNCHES],
                               k->saved_ns[cause],
                               (double)k->time.total_ns};
            end += slow_note_is_worth_reading(end, all_ns);
        }
    qsort(notes, (size_t)(end - notes), sizeof *notes, costliest_first);
    for (const slow_note *n = notes; n < end; n++)
        slow_note_make(n);
    free(notes);
    findings_flush();
}

void kernel_totals_write(const kernel_totals *all, const char *tag)
{
    for (const kernel_total *k = all->items; k < all->items + all->count; k++) {
        uint64_t numbers[COUNTER_COUNT + PREDICTION_WORDS];
        memcpy(numbers, &k->spent, sizeof k->spent);
        memcpy(numbers + COUNTER_COUNT, &k->time, sizeof k->time);
        record_write(numbers, COUNT_OF(numbers), "%s %s %s %d %d", tag, k->name,
                     k->launched_at.file ? k->launched_at.file->path : "", k->launched_at.line,
                     k->is_library);
    }
}
