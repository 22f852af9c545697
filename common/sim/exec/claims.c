/* A buffer is cut into pages. One gets its claims when it is first used, and is copied before it is
 * first written. Both come from mappings that are kept from one trial to the next. */
#include "sim/exec/claims.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/host/workers.h"
#include "sim/memory/short_runs.h"

enum { PAGE_BYTES = 1024, GROUP_PAGES = 128, GROUP_BYTES = PAGE_BYTES * GROUP_PAGES };
enum { MAPPING_BYTES = 4 << 20, PORTION_BYTES = 64 << 10, LINE_BYTES = 64 };
/* A claim is for 4 bytes, until a page sees a smaller access. */
enum { WIDEST_SHIFT = 2, SHIFT_MASK = 3 };

typedef struct {
    _Atomic uintptr_t claims; // Their address, plus the logarithm of the bytes that each is for.
    const uint8_t *old_bytes, *old_marks;
    uint8_t old_mark; // Of every byte, if they are alike and old_marks is NULL.
    atomic_bool lock;
} page;

typedef struct claimed_buffer {
    region *memory;
    _Atomic(page *) groups[];
} claimed_buffer;

static uint32_t *claims_in(uintptr_t tagged)
{
    return (uint32_t *)(tagged & ~(uintptr_t)SHIFT_MASK);
}

static size_t group_count(const region *memory)
{
    return memory->size_bytes / GROUP_BYTES + 1;
}

static claimed_buffer *add_buffer(claims *all, allocation *a)
{
    workers_lock(&all->lock);
    if (!all->buffers[a->number]) {
        claimed_buffer *made =
            alloc_zeroed(1, sizeof *made + group_count(&a->memory) * sizeof made->groups[0]);
        made->memory = &a->memory;
        all->buffers[a->number] = made;
    }
    workers_unlock(&all->lock);
    return all->buffers[a->number];
}

void claims_begin(claims *all, const launch_request *r, unsigned worker_count)
{
    all->buffer_count = r->heap->number_count;
    all->buffers = alloc_zeroed(all->buffer_count, sizeof *all->buffers);
    all->is_shared = worker_count > 1;
    all->writes_anywhere = r->kernel->writes_anywhere;
    all->used_bytes = 0;
    for (uint64_t left = r->kernel->entry->written_arguments; left; left &= left - 1) {
        allocation *a = launch_argument_buffer(r, (size_t)__builtin_ctzll(left));
        if (a && a->is_live)
            add_buffer(all, a);
    }
}

/* The host may be using the other bytes of a page. */
static void undo_page(const page *p, const region *memory, size_t start)
{
    const uint32_t *own = claims_in(p->claims);
    unsigned shift = p->claims & SHIFT_MASK;
    for (size_t at = 0; at < MIN(PAGE_BYTES, memory->size_bytes - start); at++) {
        if (!(own[at >> shift] & CLAIM_CHANGED))
            continue;
        memory->bytes[start + at] = p->old_bytes[at];
        if (memory->marks)
            memory->marks[start + at] = p->old_marks ? p->old_marks[at] : p->old_mark;
    }
}

void claims_undo(const claims *all)
{
    for (size_t number = 0; number < all->buffer_count; number++) {
        const claimed_buffer *b = all->buffers[number];
        for (size_t group = 0; b && group < group_count(b->memory); group++) {
            const page *pages = b->groups[group];
            for (size_t i = 0; pages && i < GROUP_PAGES; i++)
                if (pages[i].old_bytes)
                    undo_page(&pages[i], b->memory, group * GROUP_BYTES + i * PAGE_BYTES);
        }
    }
}

void claims_end(claims *all)
{
    for (size_t number = 0; number < all->buffer_count; number++)
        free(all->buffers[number]);
    free(all->buffers);
}

void claims_release(claims *all)
{
    for (size_t i = 0; i < all->mapping_count; i++)
        pages_release(all->mappings[i], MAPPING_BYTES);
    free(all->mappings);
    *all = (claims){0};
}

claimer claimer_make(claims *all, const launch *l, unsigned number, unsigned worker_count,
                     bool tells_threads_apart)
{
    uint32_t range = (UINT32_MAX / CLAIM_STEP - 2) / worker_count * CLAIM_STEP;
    uint32_t first = 2 * CLAIM_STEP + number * range;
    uint32_t end = first + (tells_threads_apart ? l->thread_count : 1) * CLAIM_STEP;
    return (claimer){all,
                     {CLAIM_STEP, first, first, end},
                     first + range,
                     .thread_step = tells_threads_apart ? CLAIM_STEP : 0};
}

bool claimer_meet(claimer *c, bool is_new_block)
{
    uint32_t width = c->block.end - c->block.met;
    if (c->has_claimed && (is_new_block || c->thread_step)) {
        if (c->limit - c->block.end < width)
            return false;
        c->block.met += width;
        c->block.end += width;
        c->has_claimed = false;
    }
    c->block.first = is_new_block ? c->block.met : c->block.first;
    return true;
}

static void *take_room(claimer *c, size_t size_bytes)
{
    size_bytes = roundup(size_bytes, LINE_BYTES);
    if (size_bytes > (size_t)(c->spare_end - c->spare)) {
        claims *all = c->all;
        workers_lock(&all->lock);
        if (all->used_bytes == all->mapping_count * MAPPING_BYTES)
            *ARRAY_PUSH(all->mappings, all->mapping_count) = pages_require(MAPPING_BYTES);
        c->spare = all->mappings[all->used_bytes / MAPPING_BYTES] + all->used_bytes % MAPPING_BYTES;
        c->spare_end = c->spare + PORTION_BYTES;
        all->used_bytes += PORTION_BYTES;
        workers_unlock(&all->lock);
    }
    return (c->spare += size_bytes) - size_bytes;
}

static __attribute__((noinline)) page *add_group(claimer *c, _Atomic(page *) *group)
{
    size_t size_bytes = GROUP_PAGES * sizeof(page);
    page *made = memset(take_room(c, size_bytes), 0, size_bytes), *theirs = NULL;
    atomic_compare_exchange_strong(group, &theirs, made); // Another worker may have been first.
    return *group;
}

/* Gives a page its first claims, or finer ones. */
static __attribute__((noinline)) uintptr_t divide_page(claimer *c, page *p, unsigned shift)
{
    uintptr_t old = p->claims; // NOLINT(clang-analyzer-core.NullDereference): a page exists.
    size_t count = PAGE_BYTES >> shift, size_bytes = (count + CLAIM_BATCH) * sizeof(uint32_t);
    uint32_t *made = memset(take_room(c, size_bytes), 0, size_bytes);
    for (size_t i = 0; old && i < count; i++)
        made[i] = claims_in(old)[i << shift >> (old & SHIFT_MASK)];
    atomic_store_explicit(&p->claims, (uintptr_t)made | shift, memory_order_release);
    return (uintptr_t)made | shift;
}

static __attribute__((noinline)) void copy_page(claimer *c, page *p, const region *memory,
                                                size_t start)
{
    size_t size_bytes = MIN(PAGE_BYTES, memory->size_bytes - start);
    p->old_bytes = memcpy(take_room(c, size_bytes), memory->bytes + start, size_bytes);
    if (!memory->marks)
        return;
    p->old_mark = start < memory->defined_bytes ? MARK_DEFINED : memory->marks[start];
    if (start + size_bytes > memory->defined_bytes &&
        !short_is_all(memory->marks + start, p->old_mark, size_bytes))
        p->old_marks = memcpy(take_room(c, size_bytes), memory->marks + start, size_bytes);
}

/* What several blocks have read stays so, and can be read again without the lock. */
static inline bool is_common(const claimer *c, const page *p, size_t at, size_t size_bytes)
{
    uintptr_t tagged = atomic_load_explicit(&p->claims, memory_order_acquire);
    const volatile uint32_t *own = claims_in(tagged);
    unsigned shift = tagged & SHIFT_MASK;
    for (size_t i = at >> shift; own && i <= (at + size_bytes - 1) >> shift; i++)
        if (own[i] != c->block.era)
            return false;
    return own;
}

/* Claims the part of a run that begins so far into it, and lies in one page. */
static inline __attribute__((always_inline)) bool take_part(claimer *c, const memory_access *a,
                                                            claim_kind kind, page *p,
                                                            const lane_run *run, byte_range part)
{
    size_t offset = run->offset + part.offset, at = offset % PAGE_BYTES;
    unsigned size_shift = (unsigned)__builtin_ctz(a->size_bytes);
    uintptr_t tagged = atomic_load_explicit(&p->claims, memory_order_relaxed);
    if (!tagged || (tagged & SHIFT_MASK) > size_shift)
        tagged = divide_page(c, p, MIN(size_shift, WIDEST_SHIFT));
    if (kind != CLAIM_READ && !p->old_bytes)
        copy_page(c, p, a->memory, offset - at);
    unsigned shift = tagged & SHIFT_MASK;
    uint32_t *own = claims_in(tagged) + (at >> shift), count = (uint32_t)part.size_bytes >> shift;
    uint32_t lane_0 = c->block.met + warp_thread(a->warp, 0) * c->thread_step;
    uint32_t first = lane_0 + lane_first(run->set) * c->thread_step;
    if (run->size_bytes == a->size_bytes)
        return claim_together(&c->block, kind, first, lane_0 + lane_last(run->set) * c->thread_step,
                              own, count);
    return claim_row(&c->block, kind, first, (uint32_t)part.offset >> shift,
                     c->thread_step ? size_shift - shift : 31, own, count);
}

static inline __attribute__((always_inline)) bool take_runs(claimer *c, const memory_access *a,
                                                            claim_kind kind, claimed_buffer *b)
{
    bool is_shared = c->all->is_shared, is_taken = true;
    page *locked = NULL;
    FOR_EACH_RUN (run, a)
        for (byte_range part = {0}; is_taken && part.offset < run->size_bytes;
             part.offset += part.size_bytes) {
            size_t offset = run->offset + part.offset, at = offset % PAGE_BYTES;
            part.size_bytes = MIN(run->size_bytes - part.offset, PAGE_BYTES - at);
            _Atomic(page *) *group = &b->groups[offset / GROUP_BYTES];
            page *p = atomic_load_explicit(group, memory_order_acquire);
            p = (p ? p : add_group(c, group)) + offset / PAGE_BYTES % GROUP_PAGES;
            if (kind == CLAIM_READ && is_common(c, p, at, part.size_bytes))
                continue;
            if (is_shared && p != locked) {
                if (locked)
                    workers_unlock(&locked->lock);
                workers_lock(&(locked = p)->lock);
            }
            is_taken = take_part(c, a, kind, p, run, part);
        }
    if (locked)
        workers_unlock(&locked->lock);
    return is_taken;
}

/* What the host may see while the kernel runs cannot be taken back. And the pages of registered
 * memory are the program's, so that using them can raise a signal. */
static bool involves_host(const memory_access *a)
{
    const memory_details *m = &a->op->memory;
    bool is_signal =
        m->strength != STRENGTH_PLAIN && (a->op->kind != OP_ATOMIC || m->is_system_wide);
    return a->allocation->kind == ALLOCATION_REGISTERED ||
           (is_signal && allocation_is_host_visible(a->allocation));
}

static __attribute__((noinline)) bool take_any(claimer *c, const memory_access *a)
{
    if (a->op->memory.space == SPACE_CONST && a->allocation->is_variable)
        return true;
    if (involves_host(a))
        return false;
    claimed_buffer *b =
        atomic_load_explicit(&c->all->buffers[a->allocation->number], memory_order_acquire);
    if (!b && !c->all->writes_anywhere && !a->allocation->is_variable)
        return a->op->kind == OP_LOAD; // Earlier loads have claimed nothing.
    b = b ? b : add_buffer(c->all, a->allocation);
    c->has_claimed = true;
    return a->op->kind == OP_LOAD    ? take_runs(c, a, CLAIM_READ, b)
           : a->op->kind == OP_STORE ? take_runs(c, a, CLAIM_WRITE, b)
                                     : take_runs(c, a, CLAIM_UPDATE, b);
}

/* Returns the page that holds all of the extent, if it needs nothing more for claims of words. */
static inline page *ready_page(const claimer *c, const memory_access *a, bool writes)
{
    const claimed_buffer *b =
        atomic_load_explicit(&c->all->buffers[a->allocation->number], memory_order_acquire);
    size_t offset = a->extent.offset;
    if (!b || offset % PAGE_BYTES + a->extent.size_bytes > PAGE_BYTES)
        return NULL;
    page *p = atomic_load_explicit(&b->groups[offset / GROUP_BYTES], memory_order_acquire);
    p = p ? p + offset / PAGE_BYTES % GROUP_PAGES : NULL;
    return p && p->claims && (!writes || p->old_bytes) ? p : NULL;
}

static inline __attribute__((always_inline)) bool take_words(claimer *c, const memory_access *a,
                                                             claim_kind kind, uint32_t *own)
{
    uint32_t lane_0 = c->block.met + warp_thread(a->warp, 0) * CLAIM_STEP;
    if (a->run_starts == 1 && a->active == ALL_LANES)
        return claim_row(&c->block, kind, lane_0, 0, 0, own + a->extent.offset % PAGE_BYTES / 4,
                         WARP_SIZE);
    for (const lane_run *run = a->runs, *end = a->runs_end; run < end; run++)
        if (!claim_row(&c->block, kind, lane_0 + lane_first(run->set) * CLAIM_STEP, 0, 0,
                       own + run->offset % PAGE_BYTES / 4, run->size_bytes / 4))
            return false;
    return true;
}

/* The commonest case is told first: lanes side by side, with a word each, in a page that is in use.
 */
bool claimer_take_slowly(claimer *c, const memory_access *a)
{
    bool writes = a->op->kind != OP_LOAD, is_shared = c->all->is_shared;
    bool is_usual = a->size_bytes == 4 && a->run_starts != a->active && c->thread_step &&
                    a->op->memory.strength == STRENGTH_PLAIN;
    page *p = is_usual ? ready_page(c, a, writes) : NULL;
    // A page that many blocks read is better read without its lock.
    if (!p || (p->claims & SHIFT_MASK) != WIDEST_SHIFT ||
        (is_shared && claims_in(p->claims)[a->extent.offset % PAGE_BYTES / 4] == c->block.era))
        return take_any(c, a);
    if (is_shared)
        workers_lock(&p->lock);
    uintptr_t tagged = p->claims;
    bool is_still_ready = (tagged & SHIFT_MASK) == WIDEST_SHIFT;
    bool is_taken = is_still_ready && (writes ? take_words(c, a, CLAIM_WRITE, claims_in(tagged))
                                              : take_words(c, a, CLAIM_READ, claims_in(tagged)));
    if (is_shared)
        workers_unlock(&p->lock);
    c->has_claimed = true;
    return is_still_ready ? is_taken : take_any(c, a);
}
