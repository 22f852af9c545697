#include "sim/device/kernel_totals.h"

#include <string.h>

#include "base/alloc.h"
#include "sim/report/writer.h"

typedef struct kernel_total {
    const void *kernel; // Two may have one name.
    const char *name;
    place launched_at;
    bool is_library;
    uint64_t longest_ns;
    counters spent;
    prediction time;
} kernel_total;

static void add_sums(prediction *sum, const prediction *part)
{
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
    while (i < all->count && all->items[i].kernel != request->kernel)
        i++;
    if (i == all->count)
        *ARRAY_PUSH(all->items, all->count) =
            (kernel_total){.kernel = request->kernel, .name = request->kernel->name};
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
