#include "sim/device/device.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "sim/checks/findings.h"
#include "sim/exec/trial.h"
#include "sim/report/settings.h"

/* Far from small numbers, so that a wild handle names nothing. */
#define GRAPH_HANDLES 0x6a0000000000
/* Both lie where nothing is mapped, so that one used as a pointer is a finding. */
#define ARRAY_HANDLES (FUNCTION_BASE + (128ULL << 30))
#define TEXTURE_HANDLES (FUNCTION_BASE + (192ULL << 30))

void node_set_free(node_set *set)
{
    free(set->nodes);
    free(set->data);
}

/* Under a limit on memory, what the C library sets aside for each thread would be the program's
 * loss. */
static trials *plan_trials(void)
{
    if (!sim_settings.has_trials)
        return NULL;
    unsigned job_count = pages_limit_bytes() == SIZE_MAX ? sim_settings.job_count : 1;
    return trials_create(
        (trial_settings){job_count, !sim_settings.checks_only_memory, sim_settings.logs_trials});
}

device *device_create(heap *memory, const observer *scheduler)
{
    device *d = alloc_zeroed(1, sizeof *d);
    d->heap = memory;
    d->graph_handles.first = GRAPH_HANDLES;
    d->textures = (texture_table){.first_array = ARRAY_HANDLES, .first_object = TEXTURE_HANDLES};
    d->limits[cudaLimitStackSize] = 1024;
    d->limits[cudaLimitPrintfFifoSize] = 8650752;
    d->limits[cudaLimitMallocHeapSize] = 8 << 20;
    d->limits[cudaLimitDevRuntimePendingLaunchCount] = 2048;
    d->limits[cudaLimitMaxL2FetchGranularity] = 64;
    d->limits[cudaLimitPersistingL2CacheSize] = 9830400;

    d->trials = plan_trials();
    observers_add(&d->observers, &fault_check);
    if (!sim_settings.checks_only_memory) {
        observers_add(&d->observers, &race_check); // Before undefined data, which races explain.
        observers_add(&d->observers, &undefined_check);
        observers_add(&d->observers, &nan_check);
        observers_add(&d->observers, &library_check);
    }
    if (sim_settings.lists_launches || sim_settings.is_profiled || sim_settings.is_strict)
        device_start_counting(d);
    d->order = observers_add(&d->observers, &order_check);
    if (sim_settings.predicts)
        d->timing = timing_start(&d->observers, memory);
    if (findings_need_kernel())
        observers_add(&d->observers, &kernel_scope);
    if (sim_settings.shows_progress)
        observers_add(&d->observers, &progress_line);
    observers_add(&d->observers, d->scheduler = scheduler);
    if (sim_settings.is_sampled)
        observers_add(&d->observers, &warp_sampler);
    if (sim_settings.watched.result_number)
        writers_start(d->writers = observers_add(&d->observers, &writer_search), memory);
    return d;
}

void device_start_counting(device *d)
{
    d->costs = d->costs ? d->costs : observers_add(&d->observers, &cost_counter);
}

void device_start_predicting(device *d)
{
    sim_settings.predicts = true;
    d->timing = d->timing ? d->timing : timing_start(&d->observers, d->heap);
    d->timeline = timeline_create();
}

static void watch_managed_reads(device *d)
{
    d->managed_reads = observers_add(&d->observers, &managed_read_counter);
    d->managed_reads->order = d->order;
}

device *device_replace(device *old, host_stack *by)
{
    for (allocation *a = old->heap->first, *next; a; a = next) {
        next = a->next;
        if (a->is_variable || a->pool)
            continue;
        ledger_spend(&old->ledger, by, COUNTER_FREED_BY_RESET, 1);
        a->was_reset = true;
        device_free(old, a, by);
    }
    device *d = device_create(old->heap, old->scheduler);
    d->ledger = old->ledger;
    if (old->costs)
        device_start_counting(d);
    timeline_restart_numbers(d->timeline = old->timeline);
    d->driver = old->driver;
    d->pools = old->pools;
    d->heap->has_served_kernel = false;
    d->textures.first_array = old->textures.first_array + old->textures.array_count;
    d->textures.first_object = old->textures.first_object + old->textures.object_count;
    texture_table_clear(&old->textures);
    d->reset_count = old->reset_count + 1;
    d->graph_handles.first = old->graph_handles.first + old->graph_handles.count;
    if (old->work) { // A reset must not wipe out what a span has counted.
        observers_remove(&old->observers, d->work = old->work, &d->observers);
        watch_managed_reads(d);
    }
    if (old->writers) { // It has been counting results.
        observers_remove(&d->observers, d->writers, NULL);
        observers_remove(&old->observers, d->writers = old->writers, &d->observers);
    }
    if (old->tracer)
        observers_remove(&old->observers, d->tracer = old->tracer, &d->observers);
    trials_destroy(old->trials);
    observers_destroy(&old->observers);
    side_clear(&old->reported_leaks, free);
    side_clear(&old->advice, free);
    side_clear(&old->library_objects, free);
    for (size_t i = 0; i < old->stream_count; i++) {
        node_set_free(&old->streams[i]->last_nodes);
        free(old->streams[i]);
    }
    for (size_t i = 0; i < old->event_count; i++)
        node_set_free(&old->events[i].nodes);
    handles_destroy(&old->graph_handles);
    free(old->streams);
    free(old->events);
    text_free(&old->output);
    free(old);
    return d;
}

void device_free(device *d, allocation *a, host_stack *by)
{
    NOTIFY(&d->observers, freeing, a);
    side_drop(&d->advice, a->number, free);
    if (a->pool)
        memory_pool_give_back(a->pool, a->memory.size_bytes);
    d->graph_memory.live_bytes -= a->is_reserved ? a->memory.size_bytes : 0;
    heap_free(d->heap, a, by);
}

static void remove_span_observers(device *d)
{
    observers_remove(&d->observers, d->work, NULL);
    observers_remove(&d->observers, d->managed_reads, NULL);
    d->work = NULL;
    d->managed_reads = NULL;
}

void device_span_begin(device *d, const char *name)
{
    remove_span_observers(d); // A driver may have left a span open.
    device_start_counting(d);
    d->work = observers_add(&d->observers, &work_counter);
    watch_managed_reads(d);
    d->driver.serial_before_span = d->heap->serial;
    d->driver.span_start_ns = timeline_latest_ns(d->timeline);
    ledger_span_begin(&d->ledger, name);
    findings_set_span(d->driver.span_count++);
}

void device_span_end(device *d)
{
    d->ledger.span.total.of[COUNTER_ELAPSED_NS] =
        (uint64_t)llround(timeline_latest_ns(d->timeline) - d->driver.span_start_ns);
    if (d->work)
        ledger_span_end(&d->ledger, d->work);
    remove_span_observers(d);
    findings_set_span(-1);
}
