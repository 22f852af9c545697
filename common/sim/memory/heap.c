#include "sim/memory/heap.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/alloc.h"

/* The range is cut into slots, and an allocation starts at the beginning of one. The first few
 * thousand lie a gigabyte apart; later ones closer, so that a million fit. */
enum { WIDE_GAP_SLOTS = 128, WIDELY_SPACED_COUNT = 4096 };
#define SLOT_COUNT ((GLOBAL_END - GLOBAL_BASE) >> HEAP_SLOT_SHIFT)

static size_t slots_for(size_t size_bytes)
{
    return (size_bytes >> HEAP_SLOT_SHIFT) + 1;
}

static void drop_record(heap *h, allocation *a)
{
    size_t first = (a->address - GLOBAL_BASE) >> HEAP_SLOT_SHIFT;
    for (size_t i = 0; i < slots_for(a->memory.size_bytes); i++)
        h->slots[first + i] = NULL;
    free(a->name);
    free(a);
}

/* Returns the first of that many slots that no live allocation uses, or 0. */
static size_t take_slots(heap *h, size_t count)
{
    size_t gap = h->serial < WIDELY_SPACED_COUNT ? WIDE_GAP_SLOTS : 1, run = 0;
    for (size_t tried = 0; run < gap + count; tried++, h->next_slot++) {
        if (tried == 2 * SLOT_COUNT)
            return 0;
        if (h->next_slot == SLOT_COUNT)
            h->next_slot = run = 0;
        allocation *old = h->slots[h->next_slot];
        bool is_taken = old && (old->is_live || old->is_reserved);
        run = is_taken ? 0 : run + 1;
        if (old && !is_taken)
            drop_record(h, old);
    }
    return h->next_slot - count;
}

/* Maps the same pages twice, so that the program's view can be protected on its own. */
static bool create_host_visible(allocation *a, size_t size_bytes)
{
    void *wanted = (void *)(uintptr_t)a->address;
    int flags = MAP_ANONYMOUS | MAP_NORESERVE;
    void *ours = mmap(NULL, size_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | flags, -1, 0);
    void *theirs = mmap(wanted, size_bytes, PROT_NONE, MAP_PRIVATE | flags, -1, 0);
    // Moving no bytes of a shared mapping makes a second view of it.
    if (ours != MAP_FAILED && theirs == wanted &&
        mremap(ours, 0, size_bytes, MREMAP_MAYMOVE | MREMAP_FIXED, wanted) == wanted) {
        a->memory = (region){.bytes = ours, .size_bytes = size_bytes};
        return true;
    }
    if (ours != MAP_FAILED)
        munmap(ours, size_bytes);
    if (theirs != MAP_FAILED)
        munmap(theirs, size_bytes);
    return false;
}

static allocation *link_in(heap *h, allocation *a)
{
    a->is_live = true;
    a->next = NULL;
    a->serial = ++h->serial;
    a->number = h->spare_count ? h->spare_numbers[--h->spare_count] : h->number_count++;
    a->previous = h->last;
    *(h->last ? &h->last->next : &h->first) = a;
    return h->last = a;
}

static allocation *add_to_list(heap *h, allocation made)
{
    return link_in(h, memcpy(alloc_zeroed(1, sizeof made), &made, sizeof made));
}

static void fill(const region *r, uint32_t word)
{
    for (size_t at = 0; word && at + 4 <= r->size_bytes && at < HEAP_FILLED_BYTES; at += 4)
        memcpy(r->bytes + at, &word, sizeof word);
}

bool heap_has_room(const heap *h, allocation_kind kind, size_t size_bytes)
{
    return size_bytes <= HEAP_CAPACITY_BYTES - (kind == ALLOCATION_PINNED ? 0 : h->used_bytes);
}

allocation *heap_allocate(heap *h, allocation_kind kind, size_t size_bytes, host_stack *by)
{
    if (!h->slots)
        h->slots = pages_require(SLOT_COUNT * sizeof(allocation *));
    size_t slot = heap_has_room(h, kind, size_bytes) ? take_slots(h, slots_for(size_bytes)) : 0;
    allocation made = {.kind = kind, .created_by = by};
    made.address = GLOBAL_BASE + (slot << HEAP_SLOT_SHIFT);
    if (!slot || !(allocation_is_host_visible(&made) ? create_host_visible(&made, size_bytes)
                                                     : region_create(&made.memory, size_bytes)))
        return NULL;
    // Nothing tracks what is unwritten in memory that the host can reach, so that is always
    // poisoned. A variable has no creator, and starts as zero.
    if (by)
        fill(&made.memory, allocation_is_host_visible(&made) ? HEAP_POISON_WORD : h->fill_word);
    allocation *a = add_to_list(h, made);
    for (size_t i = 0; i < slots_for(size_bytes); i++)
        h->slots[slot + i] = a;
    h->used_bytes += kind == ALLOCATION_PINNED ? 0 : size_bytes;
    h->has_served_kernel |= kind == ALLOCATION_IN_KERNEL;
    h->in_kernel_bytes += kind == ALLOCATION_IN_KERNEL ? size_bytes : 0;
    return a;
}

bool heap_revive(heap *h, allocation *a)
{
    size_t size_bytes = a->memory.size_bytes;
    if (!heap_has_room(h, a->kind, size_bytes) || !region_create(&a->memory, size_bytes))
        return false;
    fill(&a->memory, h->fill_word);
    a->freed_by = NULL;
    a->written = (latest_write){0};
    link_in(h, a);
    h->used_bytes += size_bytes;
    return true;
}

allocation *heap_register(heap *h, void *host, size_t size_bytes, host_stack *by)
{
    h->registered_count++;
    return add_to_list(h, (allocation){.memory = {.bytes = host, .size_bytes = size_bytes},
                                       .address = (uintptr_t)host,
                                       .kind = ALLOCATION_REGISTERED,
                                       .created_by = by});
}

void heap_free(heap *h, allocation *a, host_stack *by)
{
    *ARRAY_PUSH(h->spare_numbers, h->spare_count) = a->number;
    *(a->previous ? &a->previous->next : &h->first) = a->next;
    *(a->next ? &a->next->previous : &h->last) = a->previous;
    a->is_live = false;
    a->freed_by = by;
    size_t size_bytes = a->memory.size_bytes;
    h->used_bytes -= allocation_is_on_host(a) ? 0 : size_bytes;
    h->in_kernel_bytes -= a->kind == ALLOCATION_IN_KERNEL ? size_bytes : 0;
    if (a->kind == ALLOCATION_REGISTERED) {
        h->registered_count--;
        free(a);
    } else if (allocation_is_host_visible(a)) {
        munmap(a->memory.bytes, size_bytes);
        munmap((void *)(uintptr_t)a->address, size_bytes);
    } else {
        region_destroy(&a->memory);
    }
}

static bool has_slot(const heap *h, uint64_t address)
{
    return address >= GLOBAL_BASE && address < GLOBAL_END && h->slots;
}

allocation *heap_find(const heap *h, uint64_t address)
{
    if (has_slot(h, address)) {
        allocation *a = heap_find_simulated(h, address);
        return a && address - a->address < a->memory.size_bytes ? a : NULL;
    }
    for (allocation *a = h->registered_count ? h->first : NULL; a; a = a->next)
        if (a->kind == ALLOCATION_REGISTERED && address - a->address < a->memory.size_bytes)
            return a;
    return NULL;
}

allocation *heap_nearest(const heap *h, uint64_t address)
{
    if (!has_slot(h, address))
        return heap_find(h, address);
    size_t slot = (address - GLOBAL_BASE) >> HEAP_SLOT_SHIFT;
    for (size_t distance = 0; distance <= WIDE_GAP_SLOTS / 2; distance++) {
        if (slot >= distance && h->slots[slot - distance])
            return h->slots[slot - distance];
        if (slot + distance + 1 < SLOT_COUNT && h->slots[slot + distance + 1] &&
            address >> (HEAP_SLOT_SHIFT - 1) & 1)
            return h->slots[slot + distance + 1];
    }
    return NULL;
}
