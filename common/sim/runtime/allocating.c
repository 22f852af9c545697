#include "sim/runtime/allocating.h"

#include "base/alloc.h"
#include "sim/checks/limits.h"
#include "sim/host/host_objects.h"
#include "sim/runtime/host_clocks.h"
#include "sim/runtime/host_ends.h"
#include "sim/runtime/issue.h"
#include "sim/runtime/watching.h"

enum { PITCH_ALIGNMENT = 512 };

/* A limit that the user or the machine set says nothing about the program. */
static finding *report_host_shortage(size_t size_bytes)
{
    size_t limit = pages_limit_bytes();
    bool is_grader_limit = sim_settings.is_strict && limit == SIM_CHECK_MEMORY_BYTES;
    finding *f = api_report(is_grader_limit ? KIND_BAD_ARGUMENT : KIND_UNSUPPORTED,
                            "%s could not allocate %zu bytes: ", api_name(), size_bytes);
    if (is_grader_limit)
        finding_say(f, "the grader's memory limit of %zu MiB was reached", limit >> 20);
    else if (limit != SIZE_MAX)
        finding_say(f, "the limit of %zu MiB from ulimit -v or -d was reached", limit >> 20);
    else
        finding_say(f, "this machine has no more memory to give");
    finding_note(f,
                 "The simulated card has room, with %zu bytes in use, but each byte on it takes at "
                 "least two of the host's.",
                 gpu->heap->used_bytes);
    return f;
}

static finding *report_full_card(size_t size_bytes)
{
    finding *f =
        api_report(KIND_BAD_ARGUMENT, "%s could not allocate %zu bytes", api_name(), size_bytes);
    if ((int64_t)size_bytes < 0) {
        finding_note(
            f, "That is %ld as an unsigned size: the count is negative, or overflowed an int.",
            (int64_t)size_bytes);
        return f;
    }
    finding_note(f, "The simulated card has %llu GiB, of which %zu bytes are in use.",
                 HEAP_CAPACITY_BYTES >> 30, gpu->heap->used_bytes);
    if (size_bytes >> 30 < SIM_MOST_DEVICE_MEMORY_GIB)
        note_limit(f, LIMIT_DEVICE_MEMORY);
    return f;
}

static void spend_time(const allocation *a, bool is_freed)
{
    host_clocks_see(false);
    double ns = timeline_allocation_ns(gpu->timeline, a, is_freed);
    timeline_hold_host(gpu->timeline, ns);
    if (ns > 0)
        api_spend(COUNTER_ALLOCATION_NS, (uint64_t)ns);
}

cudaError_t allocate(void **pointer, size_t size_bytes, allocation_kind kind)
{
    uint64_t old;
    if (safe_copy(&old, pointer, sizeof old) && old && !address_is_simulated(old))
        *ARRAY_PUSH(gpu->heap->overwritten, gpu->heap->overwritten_count) =
            (overwritten_pointer){old, api_caller()};
    API_TRY(API_PUT(pointer, NULL));
    if (!size_bytes)
        return cudaSuccess;
    const allocation *a = heap_allocate(gpu->heap, kind, size_bytes, api_caller());
    if (!a) {
        finding_note(heap_has_room(gpu->heap, kind, size_bytes) ? report_host_shortage(size_bytes)
                                                                : report_full_card(size_bytes),
                     "The call returned cudaErrorMemoryAllocation: check what every call returns.");
        return api_refuse(cudaErrorMemoryAllocation);
    }
    api_spend(COUNTER_ALLOCATIONS, 1);
    api_spend(COUNTER_BYTES_ALLOCATED, size_bytes);
    spend_time(a, false);
    if (kind == ALLOCATION_MANAGED)
        api_spend(COUNTER_MANAGED_ALLOCATIONS, 1);
    if (!device_has_waited_for(gpu, &gpu->large_uploads))
        device_host_knows(gpu, &gpu->large_uploads);
    if (allocation_is_host_visible(a))
        watch_allocation(a);
    *pointer = (void *)(uintptr_t)a->address;
    return cudaSuccess;
}

EXPORTED cudaError_t cudaMalloc(void **devPtr, size_t size)
{
    API_DEVICE_CALL();
    return allocate(devPtr, size, ALLOCATION_DEVICE);
}

EXPORTED cudaError_t cudaMallocManaged(void **devPtr, size_t size, unsigned flags)
{
    API_DEVICE_CALL();
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_DEVICE_MEMORY, "unknown flags");
    return allocate(devPtr, size, ALLOCATION_MANAGED);
}

/* All pinned memory is mapped and portable, so the flags are only remembered. */
EXPORTED cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags)
{
    API_DEVICE_CALL();
    API_TRY(api_check_flags(flags, cudaHostAllocPortable | cudaHostAllocMapped |
                                       cudaHostAllocWriteCombined));
    API_TRY(allocate(pHost, size, ALLOCATION_PINNED));
    if (*pHost)
        heap_find(gpu->heap, (uintptr_t)*pHost)->host_flags = flags;
    return cudaSuccess;
}

EXPORTED cudaError_t cudaMallocHost(void **ptr, size_t size)
{
    API_CALL();
    return cudaHostAlloc(ptr, size, cudaHostAllocDefault);
}

static size_t product(size_t a, size_t b)
{
    size_t result;
    return __builtin_mul_overflow(a, b, &result) ? INT64_MAX : result;
}

static cudaError_t allocate_rows(void **pointer, size_t *pitch, size_t width_bytes,
                                 size_t row_count)
{
    size_t pitch_bytes = product(
        width_bytes / PITCH_ALIGNMENT + (width_bytes % PITCH_ALIGNMENT != 0), PITCH_ALIGNMENT);
    API_TRY(API_PUT(pitch, row_count ? pitch_bytes : 0));
    API_TRY(allocate(pointer, product(pitch_bytes, row_count), ALLOCATION_DEVICE));
    if (*pointer)
        heap_find(gpu->heap, (uintptr_t)*pointer)->pitch_bytes = pitch_bytes;
    return cudaSuccess;
}

EXPORTED cudaError_t cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height)
{
    API_DEVICE_CALL();
    return allocate_rows(devPtr, pitch, width, height);
}

EXPORTED cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitchedDevPtr, struct cudaExtent extent)
{
    API_DEVICE_CALL();
    struct cudaPitchedPtr made = {.xsize = extent.width, .ysize = extent.height};
    API_TRY(api_put(pitchedDevPtr, &made, sizeof made));
    return allocate_rows(&pitchedDevPtr->ptr, &pitchedDevPtr->pitch, extent.width,
                         product(extent.height, extent.depth));
}

static const char *proper_release(const allocation *a)
{
    static const char *const advice[] = {
        [ALLOCATION_DEVICE] = "Release it with cudaFree.",
        [ALLOCATION_MANAGED] = "Release it with cudaFree.",
        [ALLOCATION_PINNED] = "Release it with cudaFreeHost.",
        [ALLOCATION_REGISTERED] = "Call cudaHostUnregister, and release it as it was allocated.",
        [ALLOCATION_ARRAY] = "Release it with cudaFreeArray.",
        [ALLOCATION_IN_KERNEL] = "Release it with free, in a kernel.",
    };
    return a->is_variable ? "A variable lives as long as the program." : advice[a->kind];
}

static cudaError_t refuse_release(uint64_t address, const allocation *a)
{
    finding *f = api_report(KIND_BAD_FREE, "%s was given ", api_name());
    if (address - gpu->textures.first_array < gpu->textures.array_count) {
        finding_say(f, "a CUDA array");
        finding_note(f, "Release it with cudaFreeArray, or cudaFreeMipmappedArray.");
        return api_refuse(cudaErrorInvalidValue);
    }
    if (!a) {
        finding_say(f, "a pointer that CUDA did not allocate");
        if (host_end_is_wild(address, true))
            finding_note(f, "It points to no buffer: it was never set, or has been overwritten.");
        else if (!host_end_note_pointer(f, address))
            finding_note(f, "It points to ordinary host memory. What came from malloc goes to "
                            "free, and what came from new to delete.");
        return api_refuse(cudaErrorInvalidValue);
    }
    const char *advice = proper_release(a);
    if (!a->is_live) {
        finding_say(f, "%s, which was already freed", describe_buffer(a).words);
        advice =
            a->was_reset
                ? "cudaDeviceReset frees every buffer. Call it last, if at all."
                : "Free each buffer once. A copy of the pointer, or of a struct that holds it, is "
                  "the same buffer.";
    } else if (address != a->address) {
        finding_say(f, "a pointer %ld bytes from the start of %s", (int64_t)(address - a->address),
                    describe_buffer(a).words);
        advice = "Keep the pointer that the allocation gave, unchanged, and free that.";
    } else {
        finding_say(f, "%s, which is another kind of memory", describe_buffer(a).words);
    }
    note_buffer(f, a);
    finding_note(f, "%s", advice);
    return api_refuse(cudaErrorInvalidValue);
}

cudaError_t find_releasable(const void *pointer, unsigned kinds, allocation **found)
{
    uint64_t address = (uintptr_t)pointer;
    allocation *a = *found = heap_nearest(gpu->heap, address);
    bool is_right = a && a->is_live && a->address == address && !a->is_variable &&
                    (kinds & 1U << a->kind || (a->pool && kinds & 1U << ALLOCATION_DEVICE));
    return is_right || !pointer ? cudaSuccess : refuse_release(address, a);
}

static cudaError_t release(void *pointer, unsigned kinds)
{
    allocation *a;
    API_TRY(find_releasable(pointer, kinds, &a));
    if (!a)
        return cudaSuccess;
    API_TRY(streams_wait());
    API_TRY(find_releasable(pointer, kinds, &a)); // Another thread may have freed it meanwhile.
    spend_time(a, true);
    device_free(gpu, a, api_caller());
    return cudaSuccess;
}

EXPORTED cudaError_t cudaFree(void *devPtr)
{
    API_DEVICE_CALL();
    return release(devPtr, 1U << ALLOCATION_DEVICE | 1U << ALLOCATION_MANAGED);
}

EXPORTED cudaError_t cudaFreeHost(void *ptr)
{
    API_DEVICE_CALL();
    return release(ptr, 1U << ALLOCATION_PINNED);
}

static bool overlaps_registered(uint64_t address, size_t size_bytes)
{
    for (const allocation *a = gpu->heap->first; a; a = a->next)
        if (a->kind == ALLOCATION_REGISTERED && a->address < address + size_bytes &&
            address < a->address + a->memory.size_bytes)
            return true;
    return false;
}

EXPORTED cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags)
{
    API_DEVICE_CALL();
    uintptr_t address = (uintptr_t)ptr;
    API_TRY(api_check_flags(flags, cudaHostRegisterPortable | cudaHostRegisterMapped |
                                       cudaHostRegisterIoMemory | cudaHostRegisterReadOnly));
    if (address_is_simulated(address))
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_STREAMS, "memory that CUDA allocated");
    if (!size || !host_memory_is_mapped(address) || !host_memory_is_mapped(address + size - 1))
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_STREAMS,
                                "a range that is not host memory");
    if (overlaps_registered(address, size))
        return api_bad_argument(cudaErrorHostMemoryAlreadyRegistered, TOPIC_STREAMS,
                                "memory that is already registered");
    char first;
    bool is_writable = safe_copy(&first, ptr, 1) && safe_copy(ptr, &first, 1);
    allocation *a = heap_register(gpu->heap, ptr, size, api_caller());
    a->host_flags = flags & cudaHostRegisterPortable;
    a->is_read_only = !is_writable;
    spend_time(a, false);
    host_heap_note_registered(address);
    return cudaSuccess;
}

EXPORTED cudaError_t cudaHostUnregister(void *ptr)
{
    API_DEVICE_CALL();
    if (!heap_find(gpu->heap, (uintptr_t)ptr))
        return api_bad_argument(ptr ? cudaErrorHostMemoryNotRegistered : cudaErrorInvalidValue,
                                TOPIC_STREAMS, "memory that is not registered");
    return release(ptr, 1U << ALLOCATION_REGISTERED);
}
