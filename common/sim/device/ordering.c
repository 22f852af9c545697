/* What comes before what, among a device's streams and between them and the host. */
#include <stdio.h>

#include "sim/checks/findings.h"
#include "sim/device/device.h"

static bool is_blocking(const stream *s)
{
    return !(s->flags & cudaStreamNonBlocking);
}

const stream_clock *stream_history(const device *d, stream *s)
{
    clock_merge(&s->clock, &d->host_clock);
    if (is_blocking(s))
        clock_merge(&s->clock, s == &d->legacy ? &d->blocking_clock : &d->legacy.clock);
    return &s->clock;
}

void stream_follow(device *d, stream *s, const stream_clock *clock)
{
    clock_merge(&s->clock, clock);
    if (is_blocking(s))
        clock_merge(&d->blocking_clock, &s->clock);
}

unsigned device_branch_track(device *d)
{
    return STREAM_TRACKS + d->branch_count++ % BRANCH_TRACKS;
}

void device_host_knows(device *d, const stream_clock *clock)
{
    clock_merge(&d->host_clock, clock);
    order_host_knows(d->order, &d->host_clock);
    if (d->managed_reads)
        managed_reads_guard(d->managed_reads);
}

void device_wait_for(device *d, const stream_clock *clock)
{
    timeline_wait(d->timeline, clock);
    device_host_knows(d, clock);
    memory_pools_release(&d->pools);
    device_print_output(d);
}

bool device_has_waited_for(const device *d, const stream_clock *clock)
{
    return clock_covers(&d->host_clock, clock);
}

void device_report_unsynchronised(device *d)
{
    const stream_clock *known = stream_history(d, &d->legacy);
    for (size_t i = 0; i < d->stream_count; i++) {
        const stream_work *last = &d->streams[i]->latest;
        if (last->number <= known->of[last->track])
            continue;
        finding *f = finding_open(KIND_MISSING_SYNC, host_stack_place(last->by));
        finding_say(f, "%s may still be running when the function returns", last->what);
        finding_note(f, "The caller cannot wait for a non-blocking stream that it does not know. "
                        "Call cudaStreamSynchronize before returning.");
    }
}

void device_print_output(device *d)
{
    if (!d->output.length)
        return;
    fwrite(d->output.bytes, 1, d->output.length, stdout);
    fflush(stdout);
    d->has_printed = true;
    text_free(&d->output);
}

void device_report_lost_output(const device *d)
{
    if (!d->output.length)
        return;
    finding *f = finding_about(
        TOPIC_LAUNCH, finding_open(KIND_MISSING_SYNC, host_stack_place(d->printing_launch)));
    finding_say(f, "the program ended without waiting for this kernel, so what it printed is lost");
    finding_note(f,
                 "A launch returns at once. Call cudaDeviceSynchronize() before the program ends.");
}
