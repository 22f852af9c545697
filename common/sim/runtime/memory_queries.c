/* Questions about memory, and advice on managed memory. Nothing migrates, so advice is only
 * remembered, for each page. */
#include "base/alloc.h"
#include "sim/runtime/batches.h"

enum { PAGE_BYTES = 4096 };

/* A location is 2 more than the id that a query gives, so that a new page has zeros. */
enum { NOWHERE, ON_HOST, ON_DEVICE };
typedef enum {
    READ_MOSTLY,
    PREFERRED,
    PREFETCHED,
    HOST_ACCESSES,
    DEVICE_ACCESSES,
    FACT_COUNT
} page_fact;

typedef struct {
    uint8_t (*pages)[FACT_COUNT];
    size_t count;
} page_range;

static const allocation *live_allocation(const void *pointer)
{
    const allocation *a = heap_find(gpu->heap, (uintptr_t)pointer);
    return a && a->is_live ? a : NULL;
}

EXPORTED cudaError_t cudaMemGetInfo(size_t *free, size_t *total)
{
    API_DEVICE_CALL();
    API_TRY(free ? API_PUT(free, HEAP_CAPACITY_BYTES - gpu->heap->used_bytes) : cudaSuccess);
    return total ? API_PUT(total, HEAP_CAPACITY_BYTES) : cudaSuccess;
}

EXPORTED cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes,
                                              const void *ptr)
{
    API_DEVICE_CALL();
    const allocation *a = live_allocation(ptr);
    struct cudaPointerAttributes found = {.type = cudaMemoryTypeUnregistered,
                                          .device = cudaInvalidDeviceId};
    if (a) {
        found.type = allocation_is_on_host(a)        ? cudaMemoryTypeHost
                     : a->kind == ALLOCATION_MANAGED ? cudaMemoryTypeManaged
                                                     : cudaMemoryTypeDevice;
        found.device = 0;
        found.devicePointer = (void *)ptr;
    }
    found.hostPointer = !a || allocation_is_host_visible(a) ? (void *)ptr : NULL;
    return api_put(attributes, &found, sizeof found);
}

EXPORTED cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags)
{
    API_DEVICE_CALL();
    const allocation *a = live_allocation(pHost);
    API_TRY(api_check_flags(flags, 0));
    if (!a || !allocation_is_host_visible(a))
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_STREAMS, "memory that is not pinned");
    return API_PUT(pDevice, pHost);
}

EXPORTED cudaError_t cudaHostGetFlags(unsigned *pFlags, void *pHost)
{
    API_DEVICE_CALL();
    const allocation *a = live_allocation(pHost);
    if (!a || !allocation_is_host_visible(a)) // Programs ask so to learn whether it is pinned.
        return api_fail(cudaErrorInvalidValue);
    return API_PUT(pFlags, a->host_flags | cudaHostAllocMapped);
}

static cudaError_t find_pages(const void *pointer, size_t size_bytes, page_range *found)
{
    const allocation *a = live_allocation(pointer);
    size_t offset = a ? (uintptr_t)pointer - a->address : 0;
    *found = (page_range){0};
    if (!a || a->kind != ALLOCATION_MANAGED)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_DEVICE_MEMORY,
                                "memory that is not from cudaMallocManaged");
    if (!size_bytes || size_bytes > a->memory.size_bytes - offset)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_DEVICE_MEMORY,
                                phrase_of("a range of %zu bytes, where %s has 1 to %zu", size_bytes,
                                          describe_buffer(a).words, a->memory.size_bytes - offset)
                                    .words);
    found->pages =
        side_get(&gpu->advice, a->number, (a->memory.size_bytes / PAGE_BYTES + 1) * FACT_COUNT);
    found->pages += offset / PAGE_BYTES;
    found->count = (offset + size_bytes - 1) / PAGE_BYTES - offset / PAGE_BYTES + 1;
    return cudaSuccess;
}

static cudaError_t set_fact(const void *pointer, size_t size_bytes, page_fact fact, uint8_t value)
{
    page_range range;
    API_TRY(find_pages(pointer, size_bytes, &range));
    for (size_t i = 0; i < range.count; i++)
        range.pages[i][fact] = value;
    return cudaSuccess;
}

/* Returns 0 unless all the pages agree. */
static int common_fact(page_range range, page_fact fact)
{
    for (size_t i = 1; i < range.count; i++)
        if (range.pages[i][fact] != range.pages[0][fact])
            return 0;
    return range.count ? range.pages[0][fact] : 0;
}

static cudaError_t check_location(struct cudaMemLocation location)
{
    return location.type == cudaMemLocationTypeInvalid || (unsigned)location.type > 4
               ? api_bad_argument(cudaErrorInvalidValue, TOPIC_DEVICE_MEMORY,
                                  "a location whose type is not set")
               : cudaSuccess;
}

static uint8_t place_of(struct cudaMemLocation location)
{
    return location.type == cudaMemLocationTypeDevice ? ON_DEVICE : ON_HOST;
}

static cudaError_t advise(const void *pointer, size_t size_bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location)
{
    uint8_t where = place_of(location);
    bool is_set = advice % 2; // Each kind of advice is followed by its undoing.
    API_TRY(check_location(location));
    if (!advice || (unsigned)advice > cudaMemAdviseUnsetAccessedBy)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_DEVICE_MEMORY, "unknown advice");
    if (advice <= cudaMemAdviseUnsetReadMostly)
        return set_fact(pointer, size_bytes, READ_MOSTLY, is_set);
    if (advice == cudaMemAdviseUnsetPreferredLocation)
        return set_fact(pointer, size_bytes, PREFERRED, NOWHERE);
    if (where == ON_DEVICE && api_check_ordinal(location.id) != cudaSuccess)
        return api_refuse(cudaErrorInvalidValue);
    if (advice == cudaMemAdviseSetPreferredLocation)
        return set_fact(pointer, size_bytes, PREFERRED, where);
    return set_fact(pointer, size_bytes, where == ON_HOST ? HOST_ACCESSES : DEVICE_ACCESSES,
                    is_set);
}

static cudaError_t prefetch(const void *pointer, size_t size_bytes, struct cudaMemLocation location)
{
    API_TRY(check_location(location));
    API_TRY(api_check_ordinal(place_of(location) == ON_DEVICE ? location.id : 0));
    API_TRY(set_fact(pointer, size_bytes, PREFETCHED, place_of(location)));
    heap_find(gpu->heap, (uintptr_t)pointer)->lies =
        place_of(location) == ON_DEVICE ? MANAGED_ON_CARD : MANAGED_ON_HOST;
    if (gpu->timeline) { // The host moves the pages, so the call takes the time.
        double ns = (double)size_bytes / sim_settings.card.prefetch_gb_s;
        timeline_hold_host(gpu->timeline, ns);
        api_spend(COUNTER_PREDICTED_NS, (uint64_t)ns);
    }
    return cudaSuccess;
}

/* CUDA 13 gave the plain names to what 12 calls version 2. */
#if CUDART_VERSION < 13000
static struct cudaMemLocation location_of(int device)
{
    enum { HOST = cudaMemLocationTypeDevice + 1 };
    return (struct cudaMemLocation){device == cudaCpuDeviceId ? HOST : cudaMemLocationTypeDevice,
                                    device};
}

EXPORTED cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                                   int device)
{
    API_DEVICE_CALL();
    return advise(devPtr, count, advice, location_of(device));
}

EXPORTED cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice,
                                          cudaStream_t stream)
{
    API_STREAM_CALL(stream);
    return prefetch(devPtr, count, location_of(dstDevice));
}

#define cudaMemAdvise cudaMemAdvise_v2
#define cudaMemPrefetchAsync cudaMemPrefetchAsync_v2
#endif

EXPORTED cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                                   struct cudaMemLocation location)
{
    API_DEVICE_CALL();
    return advise(devPtr, count, advice, location);
}

EXPORTED cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count,
                                          struct cudaMemLocation location, unsigned flags,
                                          cudaStream_t stream)
{
    API_STREAM_CALL(stream);
    API_TRY(api_check_flags(flags, 0));
    return prefetch(devPtr, count, location);
}

#if CUDART_VERSION >= 13000
EXPORTED cudaError_t cudaMemPrefetchBatchAsync(void **dptrs, size_t *sizes, size_t count,
                                               struct cudaMemLocation *prefetchLocs,
                                               size_t *prefetchLocIdxs, size_t numPrefetchLocs,
                                               unsigned long long flags, cudaStream_t stream)
{
    API_STREAM_CALL(stream);
    API_TRY(api_check_flags(flags, 0));
    API_TRY(
        batch_check(s, dptrs && sizes && prefetchLocs, count, prefetchLocIdxs, numPrefetchLocs));
    for (size_t i = 0, group = 0; i < count; i++) {
        group += group + 1 < numPrefetchLocs && prefetchLocIdxs[group + 1] == i;
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): batch_check() refused that.
        API_TRY(prefetch(dptrs[i], sizes[i], prefetchLocs[group]));
    }
    return cudaSuccess;
}
#endif

static cudaError_t put_accessors(int *devices, size_t count, page_range range)
{
    int found[2];
    size_t found_count = 0;
    if (common_fact(range, DEVICE_ACCESSES))
        found[found_count++] = 0;
    if (common_fact(range, HOST_ACCESSES))
        found[found_count++] = cudaCpuDeviceId;
    for (size_t i = 0; i < count; i++)
        API_TRY(API_PUT(devices + i, i < found_count ? found[i] : cudaInvalidDeviceId));
    return cudaSuccess;
}

EXPORTED cudaError_t cudaMemRangeGetAttribute(void *data, size_t dataSize,
                                              enum cudaMemRangeAttribute attribute,
                                              const void *devPtr, size_t count)
{
    API_DEVICE_CALL();
    page_range range;
    API_TRY(find_pages(devPtr, count, &range));
    if (attribute == cudaMemRangeAttributeAccessedBy && dataSize && dataSize % sizeof(int) == 0)
        return put_accessors(data, dataSize / sizeof(int), range);
    static const int types[] = {[ON_DEVICE] = 1, [ON_HOST] = 2}; // Of cudaMemLocationType.
    int preferred = common_fact(range, PREFERRED), prefetched = common_fact(range, PREFETCHED);
    const int answers[] = {common_fact(range, READ_MOSTLY),
                           preferred - ON_DEVICE,
                           0,
                           prefetched - ON_DEVICE,
                           types[preferred],
                           preferred - ON_DEVICE,
                           types[prefetched],
                           prefetched - ON_DEVICE};
    if (dataSize != sizeof(int) || attribute - 1U >= COUNT_OF(answers))
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_DEVICE_MEMORY,
                                "an unknown attribute, or a size other than 4");
    return API_PUT((int *)data, answers[attribute - 1]);
}

EXPORTED cudaError_t cudaMemRangeGetAttributes(void **data, size_t *dataSizes,
                                               enum cudaMemRangeAttribute *attributes,
                                               size_t numAttributes, const void *devPtr,
                                               size_t count)
{
    API_DEVICE_CALL();
    if (!data || !dataSizes || !attributes)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_DEVICE_MEMORY, "a null list");
    for (size_t i = 0; i < numAttributes; i++)
        API_TRY(cudaMemRangeGetAttribute(data[i], dataSizes[i], attributes[i], devPtr, count));
    return cudaSuccess;
}

/* It matters only on cards that cannot share managed memory with the host while a kernel runs. */
EXPORTED cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr, size_t length,
                                              unsigned flags)
{
    API_STREAM_CALL(stream);
    const allocation *a = live_allocation(devPtr);
    if (!a || a->kind != ALLOCATION_MANAGED || a->address != (uintptr_t)devPtr ||
        (length && length != a->memory.size_bytes))
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_DEVICE_MEMORY,
                                "a range that is not the whole of a managed buffer");
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && flags != cudaMemAttachSingle)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_STREAMS, "unknown flags");
    if (flags == cudaMemAttachSingle && s == &gpu->legacy)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_STREAMS,
                                "the default stream, which cannot have memory to itself");
    return cudaSuccess;
}
