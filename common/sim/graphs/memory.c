/* Memory that a graph allocates. Its address is fixed when the node is made, and it is alive from
 * each run of that node until it is freed. */
#include <sys/param.h>

#include "sim/graphs/graphs.h"
#include "sim/runtime/allocating.h"

/* An H100 takes memory for graphs in pieces this large, and keeps it until it is trimmed. */
enum { CHUNK_BYTES = 32 << 20 };

static void update_totals(bool trims)
{
    uint64_t *of = gpu->graph_memory.attributes,
             needed = roundup(gpu->graph_memory.live_bytes, CHUNK_BYTES);
    uint64_t held = trims ? needed : MAX(needed, of[cudaGraphMemAttrUsedMemCurrent]);
    of[cudaGraphMemAttrUsedMemCurrent] = of[cudaGraphMemAttrReservedMemCurrent] = held;
    of[cudaGraphMemAttrUsedMemHigh] = MAX(of[cudaGraphMemAttrUsedMemHigh], held);
    of[cudaGraphMemAttrReservedMemHigh] = MAX(of[cudaGraphMemAttrReservedMemHigh], held);
}

/* Freeing forgets a buffer's uses, so they are judged first. */
static void release(allocation *a)
{
    order_touch(gpu->order, a, 0, a->memory.size_bytes, TOUCH_WRITE);
    order_end(gpu->order);
    device_free(gpu, a, api_caller());
}

static cudaError_t run_allocation(const void *arguments)
{
    const node_params *p = arguments;
    allocation *a = heap_find(gpu->heap, (uintptr_t)p->alloc.dptr);
    if (a->is_live)
        release(a);
    if (!heap_revive(gpu->heap, a)) {
        api_report(KIND_BAD_ARGUMENT,
                   "there was no room for the %zu bytes of %s when its graph ran",
                   p->alloc.bytesize, api_name());
        return gpu->error = cudaErrorMemoryAllocation;
    }
    order_touch(gpu->order, a, 0, a->memory.size_bytes, TOUCH_WRITE);
    gpu->graph_memory.live_bytes += a->memory.size_bytes;
    update_totals(false);
    return cudaSuccess;
}

static cudaError_t run_free(const void *arguments)
{
    allocation *a;
    API_TRY(
        find_releasable(((const node_params *)arguments)->free.dptr, 1U << ALLOCATION_DEVICE, &a));
    release(a);
    return cudaSuccess;
}

static void describe(const void *arguments, node_params *out)
{
    *out = *(const node_params *)arguments;
}

static const operation_type allocating = {cudaGraphNodeTypeMemAlloc, run_allocation,
                                          .describe = describe},
                            freeing = {cudaGraphNodeTypeMemFree, run_free, .describe = describe};

static void *address_in(const graph_node *n)
{
    const node_params *p = (const void *)n->work.operation->arguments;
    return p->type == cudaGraphNodeTypeMemAlloc ? p->alloc.dptr : p->free.dptr;
}

static bool has_node(const graph *g, enum cudaGraphNodeType type, const void *address)
{
    for (size_t i = 0; i < g->node_count; i++)
        if (g->nodes[i]->work.type == type && address_in(g->nodes[i]) == address)
            return true;
    return false;
}

static cudaError_t reserve(struct cudaMemAllocNodeParamsV2 *p)
{
    const struct cudaMemPoolProps *pool = &p->poolProps;
    if (!pool->allocType || !pool->location.type || !p->bytesize)
        return graph_refuse("no bytesize, or poolProps without an allocType and a location");
    if (pool->allocType != cudaMemAllocationTypePinned ||
        pool->location.type != cudaMemLocationTypeDevice)
        api_unsupported("a way for a graph to allocate host or managed memory");
    API_TRY(api_check_ordinal(pool->location.id));
    API_TRY(allocate(&p->dptr, p->bytesize, ALLOCATION_DEVICE));
    allocation *a = heap_find(gpu->heap, (uintptr_t)p->dptr);
    device_free(gpu, a, NULL);
    a->is_reserved = true;
    return cudaSuccess;
}

static cudaError_t check_free(const graph *g, const void *address)
{
    const allocation *a = heap_find(gpu->heap, (uintptr_t)address);
    if (!a || !a->is_reserved || a->address != (uintptr_t)address)
        return graph_refuse("memory that no graph allocates, which a graph cannot free");
    if (has_node(g, cudaGraphNodeTypeMemFree, address) ||
        (a->freed_by && has_node(g, cudaGraphNodeTypeMemAlloc, address)))
        return graph_refuse("memory that is already freed elsewhere");
    return cudaSuccess;
}

cudaError_t graph_memory_work(const graph *g, node_params *p, node_work *made)
{
    bool allocates = p->type == cudaGraphNodeTypeMemAlloc;
    API_TRY(allocates ? reserve(&p->alloc) : check_free(g, p->free.dptr));
    operation *o = operation_create(allocates ? &allocating : &freeing, p, sizeof *p);
    o->what = o->call = api_name();
    o->by = api_caller();
    *made = (node_work){p->type, .operation = o};
    return cudaSuccess;
}

static cudaError_t capture_node(stream *s, node_params *p)
{
    node_work work;
    API_TRY(capture_check_stream(s));
    API_TRY(graph_memory_work(s->capture->graph, p, &work));
    capture_add(s, work);
    return cudaSuccess;
}

cudaError_t graph_memory_allocate(stream *s, void **pointer, size_t size_bytes)
{
    node_params p = {.type = cudaGraphNodeTypeMemAlloc};
    p.alloc = (struct cudaMemAllocNodeParamsV2){.bytesize = size_bytes};
    p.alloc.poolProps.allocType = cudaMemAllocationTypePinned;
    p.alloc.poolProps.location.type = cudaMemLocationTypeDevice;
    API_TRY(size_bytes ? capture_node(s, &p) : cudaSuccess);
    return API_PUT(pointer, p.alloc.dptr);
}

cudaError_t graph_memory_free(stream *s, void *pointer)
{
    return capture_node(s, &(node_params){.type = cudaGraphNodeTypeMemFree, .free = {pointer}});
}

cudaError_t graph_memory_check_freed(const graph *g)
{
    for (size_t i = 0; i < g->node_count; i++) {
        const graph_node *n = g->nodes[i];
        const allocation *a = n->work.type == cudaGraphNodeTypeMemAlloc
                                  ? heap_find(gpu->heap, (uintptr_t)address_in(n))
                                  : NULL;
        if (n->work.type == cudaGraphNodeTypeGraph)
            API_TRY(graph_memory_check_freed(n->work.bodies[0]));
        if (!a || !a->is_live)
            continue;
        finding *f =
            api_report(KIND_BAD_ARGUMENT,
                       "%s would allocate %s again, which has not been freed since the last launch",
                       api_name(), describe_buffer(a).words);
        note_buffer(finding_about(TOPIC_STREAMS, f), a);
        finding_note(f, "Free it in the graph or between launches, or instantiate with "
                        "cudaGraphInstantiateFlagAutoFreeOnLaunch.");
        return api_refuse(cudaErrorInvalidValue);
    }
    return cudaSuccess;
}

EXPORTED cudaError_t cudaDeviceGraphMemTrim(int device)
{
    API_DEVICE_CALL();
    API_TRY(api_check_ordinal(device));
    update_totals(true);
    return cudaSuccess;
}

EXPORTED cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attr,
                                                    void *value)
{
    API_DEVICE_CALL();
    API_TRY(api_check_ordinal(device));
    API_TRY(api_check_choice(attr, cudaGraphMemAttrReservedMemHigh, "attribute of graphs' memory"));
    return API_PUT((uint64_t *)value, gpu->graph_memory.attributes[attr]);
}

EXPORTED cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attr,
                                                    void *value)
{
    API_DEVICE_CALL();
    API_TRY(api_check_ordinal(device));
    if ((attr != cudaGraphMemAttrUsedMemHigh && attr != cudaGraphMemAttrReservedMemHigh) ||
        !value || *(uint64_t *)value)
        return graph_refuse("something other than a high-water mark, and 0 to set it to");
    gpu->graph_memory.attributes[attr] = 0;
    return cudaSuccess;
}
