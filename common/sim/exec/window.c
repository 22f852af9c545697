/* Finds what an address means to a thread. */
#include "base/alloc.h"
#include "sim/exec/executor.h"

void shared_windows_lay_out(launch *l)
{
    const kernel *k = l->request.kernel;
    l->shared_bytes = k->static_shared_bytes + l->request.dynamic_bytes;
    if (k->reserved_shared_bytes)
        l->shared_bytes = (l->shared_bytes + 15) / 16 * 16 + k->reserved_shared_bytes;
    byte_range dynamic = {k->static_shared_bytes, l->request.dynamic_bytes};
    byte_range reserved = {l->shared_bytes - k->reserved_shared_bytes, k->reserved_shared_bytes};
    l->shared_windows = alloc_zeroed(k->shared_count + 1, sizeof *l->shared_windows);
    for (size_t i = 0; i < k->shared_count; i++) {
        const shared_array *array = &k->entry->module->shared[i];
        l->shared_windows[i + 1] = array->is_reserved  ? reserved
                                   : array->is_dynamic ? dynamic
                                                       : k->shared[i];
    }
}

static window shared_window(const warp *w, uint32_t address)
{
    const launch *l = w->block->launch;
    const kernel *k = l->request.kernel;
    size_t number = address >> SHARED_WINDOW_SHIFT;
    window found = {.space = SPACE_SHARED};
    found.address = SHARED_BASE + (number << SHARED_WINDOW_SHIFT) + SHARED_WINDOW_START;
    block *owner = w->block;
    if (address & SHARED_REMOTE) {
        uint32_t rank = (address - SHARED_REMOTE) >> SHARED_RANK_SHIFT;
        if (rank >= owner->launch->cluster_size)
            return found;
        owner = owner->cluster[rank];
        number = (address & SHARED_OWN_MASK) >> SHARED_WINDOW_SHIFT;
    }
    if (number == 0 || number > k->shared_count)
        return found;
    const shared_array *array = &k->entry->module->shared[number - 1];
    found.memory = &owner->shared;
    found.name = array->is_dynamic ? NULL : array->name;
    found.offset = l->shared_windows[number].offset;
    found.has_ended = !owner->live_warps;
    found.size_bytes = found.has_ended ? 0 : l->shared_windows[number].size_bytes;
    return found;
}

static window local_window(const frame *f, uint64_t address)
{
    uint64_t depth = (address - LOCAL_BASE) >> LOCAL_DEPTH_SHIFT;
    size_t number = address >> LOCAL_WINDOW_SHIFT & (LOCAL_WINDOWS - 1);
    while (f->depth > depth)
        f = f->caller;
    if (f->depth != depth || number >= f->function->local_count)
        return (window){.space = SPACE_LOCAL};
    local_object local = f->function->locals[number];
    uint64_t start = (address >> LOCAL_WINDOW_SHIFT << LOCAL_WINDOW_SHIFT) + LOCAL_WINDOW_START;
    window found = {start + local.skew, local.size_bytes, SPACE_LOCAL,
                    .memory = (region *)&f->locals};
    found.offset = local.offset;
    found.lane_stride = f->function->frame_bytes;
    return found;
}

window window_at(const warp *w, const frame *f, uint64_t address)
{
    if ((address - SHARED_BASE) >> 32 == 0)
        return shared_window(w, (uint32_t)address);
    if (address >= LOCAL_BASE && address < GLOBAL_BASE)
        return local_window(f, address);
    if ((address - ARGUMENT_BASE + LOCAL_WINDOW_START) >> LOCAL_WINDOW_SHIFT == 0) {
        region *arguments = &w->block->launch->request.arguments;
        return (window){ARGUMENT_BASE, arguments->size_bytes, SPACE_PARAM, .memory = arguments};
    }
    allocation *a = heap_find(w->block->launch->request.heap, address);
    if (!a || !a->is_live)
        return (window){.space = SPACE_GLOBAL};
    return (window){a->address, a->memory.size_bytes, SPACE_GLOBAL, &a->memory, .allocation = a};
}
