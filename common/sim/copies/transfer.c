#include "sim/copies/transfer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/checks/values/fills.h"
#include "sim/host/host_objects.h"
#include "sim/runtime/host_ends.h"
#include "sim/runtime/issue.h"
#include "sim/runtime/watching.h"

/* The programming guide lists an upload of up to this much as asynchronous. */
enum { SMALL_UPLOAD_BYTES = 64 << 10 };

/* A card's fresh memory often holds zeros, but a result must not pass by relying on that. */
static void poison_undefined(uint8_t *copy, const region *source, size_t offset, size_t size_bytes)
{
    static const uint8_t not_a_number[4] = {0xa5, 0xa5, 0xf5, 0x7f};
    for (size_t i = 0; source->marks && i < size_bytes; i++)
        if (source->marks[offset + i] != MARK_DEFINED)
            copy[i] = not_a_number[(offset + i) % 4];
}

/* What nothing wrote on the host's side stays so on the device. One such word may be chance. */
static void undefine_poison(region *r, size_t offset, size_t size_bytes)
{
    static const uint32_t poison[2] = {HEAP_POISON_WORD, HEAP_POISON_WORD};
    for (size_t at = roundup(offset, 4); at + sizeof poison <= offset + size_bytes; at += 4)
        if (memcmp(r->bytes + at, poison, sizeof poison) == 0) {
            region_doubt(r, at);
            memset(r->marks + at, MARK_NEVER_WRITTEN, sizeof poison);
        }
}

/* Returns where the simulator finds a row, and notes its use if CUDA owns it. */
static uint8_t *touch_row(const side *s, size_t offset, size_t size_bytes, touch_kind kind)
{
    if (!s->owner)
        return (uint8_t *)(uintptr_t)(s->address + offset);
    offset += s->address - s->owner->address;
    order_touch(gpu->order, s->owner, offset, size_bytes, kind);
    return s->owner->memory.bytes + offset;
}

static void tell_observers(const side *to, const side *from, struct cudaExtent box, size_t row)
{
    call_write done = {to->address + side_row_offset(to, box, row),
                       from ? from->address + side_row_offset(from, box, row) : 0, box.width,
                       .call = api_name(), .by = api_caller()};
    done.bytes = to->owner ? to->owner->memory.bytes + (done.to - to->owner->address)
                           : (const uint8_t *)(uintptr_t)done.to;
    NOTIFY(&gpu->observers, call_wrote, &done);
}

static bool copy_row(const side *to, const side *from, struct cudaExtent box, size_t row,
                     unwritten_source *watched)
{
    const uint8_t *source = touch_row(from, side_row_offset(from, box, row), box.width, TOUCH_READ);
    uint8_t *target = touch_row(to, side_row_offset(to, box, row), box.width, TOUCH_WRITE);
    region *in = from->owner ? &from->owner->memory : NULL,
           *out = to->owner ? &to->owner->memory : NULL;
    if (in && out && out->marks) {
        region_copy(out, target - out->bytes, in, source - in->bytes, box.width);
        if (!in->marks)
            undefine_poison(out, target - out->bytes, box.width);
        return true;
    }
    if (!safe_copy(target, source, box.width))
        return false;
    if (out)
        region_define(out, target - out->bytes, box.width);
    // A driver of check uploads poison as data.
    if (out && out->marks && sim_settings.watches_unwritten)
        undefine_poison(out, target - out->bytes, box.width);
    if (in && !sim_settings.watches_unwritten)
        poison_undefined(target, in, source - in->bytes, box.width);
    else if (in && in->marks)
        watch_download(watched, source - in->bytes, to->address + side_row_offset(to, box, row),
                       target, box.width);
    return true;
}

/* So that the kernel which goes on to read it is not blamed as well. */
static cudaError_t excuse_destination(const side *to, cudaError_t error)
{
    if (to->owner && to->owner->is_live)
        region_define(&to->owner->memory, 0, to->owner->memory.size_bytes);
    return error;
}

typedef enum { WAITS_NEVER, WAITS_BEFORE, WAITS_AFTER } host_wait;

/* By "API synchronization behavior" in the runtime's reference. */
static host_wait wait_of(const side *to, const side *from, transfer_timing when)
{
    if (!to->owner || (!side_is_on_device(to) && !side_is_on_device(from)))
        return WAITS_AFTER;
    if (when.is_async)
        return WAITS_NEVER;
    if (side_can_be(to, false))
        return WAITS_AFTER;
    return !from->owner ? WAITS_BEFORE : side_can_be(from, false) ? WAITS_AFTER : WAITS_NEVER;
}

typedef struct {
    transfer_end to, from;
    struct cudaExtent box;
    bool is_staged; // The source is not where it was, but follows here.
    bool is_kept;   // By a graph.
    uint8_t staged[];
} copy_job;

static cudaError_t run_copy(const void *arguments)
{
    const copy_job *job = arguments;
    struct cudaExtent box = job->box;
    transfer_end source =
        job->is_staged ? (transfer_end){job->staged, box.width, box.height} : job->from;
    side to = side_of(job->to, "destination", box), from = side_of(source, "source", box);
    API_TRY(side_check_still_exists(&from, job->is_kept));
    API_TRY(side_check_still_exists(&to, job->is_kept));
    unwritten_source watched = {from.owner, .is_fetched = true};
    for (size_t row = 0; row < box.height * box.depth; row++) {
        if (copy_row(&to, &from, box, row, &watched)) {
            tell_observers(&to, &from, box, row);
            continue;
        }
        finding_note(
            api_report(KIND_BAD_COPY, "%s ran off the host memory that it may use", api_name()),
            "Check that the pointer is set, and that the buffer is as large as the copy.");
        return excuse_destination(&to, api_fail(cudaErrorInvalidValue));
    }
    api_spend(COUNTER_COPIES, 1);
    if (side_is_on_device(&to) || side_is_on_device(&from))
        api_spend(!side_is_on_device(&to)    ? COUNTER_BYTES_TO_HOST
                  : side_is_on_device(&from) ? COUNTER_BYTES_ON_DEVICE
                                             : COUNTER_BYTES_TO_DEVICE,
                  box.width * box.height * box.depth);
    return cudaSuccess;
}

static struct cudaPitchedPtr pitched(transfer_end end)
{
    return (struct cudaPitchedPtr){(void *)end.pointer, end.pitch_bytes, end.pitch_bytes,
                                   end.slice_rows};
}

static void describe_copy(const void *arguments, struct cudaGraphNodeParams *out)
{
    const copy_job *job = arguments;
    side to = side_of(job->to, "", job->box), from = side_of(job->from, "", job->box);
    out->memcpy.copyParams = (struct cudaMemcpy3DParms){
        .srcPtr = pitched(job->from),
        .dstPtr = pitched(job->to),
        .extent = job->box,
        .kind = (enum cudaMemcpyKind)(2 * side_is_on_device(&from) + side_is_on_device(&to))};
}

static transfer_size measure_copy(const void *arguments)
{
    const copy_job *job = arguments;
    side to = side_of(job->to, "", job->box), from = side_of(job->from, "", job->box);
    route up = from.owner ? ROUTE_UPLOAD : ROUTE_PAGEABLE_UPLOAD,
          down = to.owner ? ROUTE_DOWNLOAD : ROUTE_PAGEABLE_DOWNLOAD;
    return (transfer_size){side_is_on_device(&from)
                               ? side_is_on_device(&to) ? ROUTE_ON_DEVICE : down
                           : side_is_on_device(&to) ? up
                                                    : ROUTE_ON_HOST,
                           job->box.width * job->box.height * job->box.depth};
}

/* The program may reuse pageable memory as soon as the call returns, so a copy that must wait takes
 * the bytes with it. */
static cudaError_t issue_copy(stream *s, const side *to, const side *from, struct cudaExtent box)
{
    static const operation_type copying = {cudaGraphNodeTypeMemcpy, run_copy, describe_copy,
                                           measure_copy};
    bool is_staged = !from->owner && to->owner && !stream_is_recording(s) && stream_is_held_up(s);
    size_t row_count = is_staged ? box.height * box.depth : 0;
    copy_job *job = alloc_zeroed(1, sizeof *job + row_count * box.width);
    *job = (copy_job){to->given, from->given, box, is_staged, stream_is_recording(s)};
    for (size_t row = 0; row < row_count; row++)
        job->is_staged &= safe_copy(
            job->staged + row * box.width,
            (const uint8_t *)from->given.pointer + side_row_offset(from, box, row), box.width);
    cudaError_t error =
        stream_issue(s, &copying, api_name(), job, sizeof *job + row_count * box.width);
    free(job);
    return error;
}

static cudaError_t find_stream(transfer_timing when, stream **s, bool *runs_now)
{
    API_TRY(stream_find(when.stream, s));
    *runs_now = !stream_is_recording(*s) && !stream_is_held_up(*s);
    return when.is_async ? cudaSuccess : stream_refuse_capture(*s);
}

cudaError_t transfer_copy(transfer_end to_end, transfer_end from_end, struct cudaExtent box,
                          enum cudaMemcpyKind kind, transfer_timing when)
{
    stream *s;
    bool runs_now;
    API_TRY(find_stream(when, &s, &runs_now));
    if ((unsigned)kind > cudaMemcpyDefault)
        return api_bad_argument(cudaErrorInvalidMemcpyDirection, TOPIC_DEVICE_MEMORY,
                                "an unknown direction");
    if (!box.width || !box.height || !box.depth)
        return cudaSuccess;
    side to = side_of(to_end, "destination", box), from = side_of(from_end, "source", box);
    cudaError_t error = sides_check_copy(&to, &from, box, kind, runs_now);
    if (error != cudaSuccess)
        return excuse_destination(&to, error);
    host_wait wait = wait_of(&to, &from, when);
    API_TRY(wait == WAITS_BEFORE ? stream_wait(s) : cudaSuccess);
    API_TRY(issue_copy(s, &to, &from, box));
    if (wait == WAITS_BEFORE && from.span_bytes > SMALL_UPLOAD_BYTES)
        clock_merge(&gpu->large_uploads, &s->clock);
    // It is the host that moves pageable memory, though it may not count on the copy being done.
    if (!from.owner && runs_now && (!when.is_async || from.span_bytes > SMALL_UPLOAD_BYTES))
        timeline_wait(gpu->timeline, &s->clock);
    return wait == WAITS_AFTER ? stream_wait(s) : cudaSuccess;
}

typedef struct {
    transfer_end to;
    struct cudaExtent box;
    fill_pattern pattern;
} fill_job;

static cudaError_t run_fill(const void *arguments)
{
    const fill_job *job = arguments;
    struct cudaExtent box = job->box;
    side to = side_of(job->to, "destination", box);
    API_TRY(side_check_exists(&to, KIND_BAD_ARGUMENT, true));
    for (size_t row = 0; to.owner && row < box.height * box.depth; row++) {
        uint8_t *target = touch_row(&to, side_row_offset(&to, box, row), box.width, TOUCH_WRITE);
        memset(target, (int)job->pattern.value, box.width);
        for (size_t i = 0; job->pattern.size_bytes > 1 && i < box.width; i++)
            target[i] = (uint8_t)(job->pattern.value >> 8 * (i & (job->pattern.size_bytes - 1)));
        region_define(&to.owner->memory, target - to.owner->memory.bytes, box.width);
        tell_observers(&to, NULL, box, row);
    }
    return cudaSuccess;
}

static void describe_fill(const void *arguments, struct cudaGraphNodeParams *out)
{
    const fill_job *job = arguments;
    out->memset = (struct cudaMemsetParamsV2){(void *)job->to.pointer,
                                              job->to.pitch_bytes,
                                              job->pattern.value,
                                              job->pattern.size_bytes,
                                              job->box.width / job->pattern.size_bytes,
                                              job->box.height * job->box.depth};
}

static transfer_size measure_fill(const void *arguments)
{
    const fill_job *job = arguments;
    return (transfer_size){ROUTE_FILL, job->box.width * job->box.height * job->box.depth};
}

cudaError_t transfer_fill_with(transfer_end to_end, fill_pattern pattern, struct cudaExtent box,
                               transfer_timing when)
{
    static const operation_type filling = {cudaGraphNodeTypeMemset, run_fill, describe_fill,
                                           measure_fill};
    stream *s;
    bool runs_now;
    API_TRY(find_stream(when, &s, &runs_now));
    if (!box.width || !box.height || !box.depth)
        return cudaSuccess;
    side to = side_of(to_end, "destination", box);
    if (side_check_pitch(&to, box, KIND_BAD_ARGUMENT) != cudaSuccess)
        return api_refuse(cudaErrorInvalidValue);
    API_TRY(side_check_exists(&to, to.address < NULL_END ? KIND_NULL_POINTER : KIND_BAD_ARGUMENT,
                              runs_now));
    if (!to.owner) {
        finding *f = api_report(KIND_BAD_ARGUMENT, "%s was given ordinary host memory", api_name());
        if (!host_end_note_pointer(f, to.address))
            finding_note(f, "It takes a pointer from cudaMalloc, or from cudaGetSymbolAddress. For "
                            "the host there is memset.");
        return api_refuse(cudaErrorInvalidValue);
    }
    cudaError_t error = side_check_room(&to, KIND_OUT_OF_BOUNDS);
    if (error != cudaSuccess)
        return excuse_destination(&to, error);
    bool waits = !when.is_async && allocation_is_on_host(to.owner);
    API_TRY(
        stream_issue(s, &filling, api_name(), &(fill_job){to_end, box, pattern}, sizeof(fill_job)));
    return waits ? stream_wait(s) : cudaSuccess;
}

cudaError_t transfer_fill(transfer_end to, int value, struct cudaExtent box, transfer_timing when)
{
    API_TRY(transfer_fill_with(to, (fill_pattern){(uint8_t)value, 1}, box, when));
    side filled = side_of(to, "destination", box);
    if (value && filled.owner && filled.owner->is_live && !sim_settings.checks_only_memory)
        fills_examine(&gpu->observers, &gpu->fills,
                      &(fill_call){api_name(), api_caller(), filled.owner,
                                   filled.address - filled.owner->address, filled.span_bytes,
                                   value});
    return cudaSuccess;
}
