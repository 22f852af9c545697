#include "sim/nested/family.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/nested/copies.h"

/* A handle holds the number of its grid above its own, where no host's stream has any bits. */
#define HANDLE_TAG (1ULL << 62)
enum { HANDLE_GRID_SHIFT = 32, LAST_DEFAULT_STREAM = 2 };

typedef struct {
    launch_request request;
    size_t held_count; // It and its ancestors are pending until their descendants have ended.
} member;

typedef struct {
    uint64_t position;
    child_stream stream;
    thread_status threads[];
} block_state;

typedef struct {
    allocation *memory;
    launch_request child;
} open_buffer;

/* What ends with a grid. */
typedef struct {
    const member *self;
    member **children;
    child_stream *streams;
    open_buffer *buffers;
    size_t child_count, stream_count, buffer_count;
    size_t burst_count; // Launches that the lanes of a warp made side by side.
    side_table blocks;
} running_grid;

struct family {
    running_grid grid;
    member **waiting; // The last runs next.
    size_t waiting_count, waiting_tail_count, member_count;
    uint64_t stream_count;
    struct copy_kernels *copy_kernels;
    pool memory;
};

static family *family_of(calling_thread t)
{
    return t.warp->block->launch->request.family;
}

static block_state *block_state_of(calling_thread t)
{
    family *f = family_of(t);
    const block *b = t.warp->block;
    size_t size_bytes = sizeof(block_state) + b->launch->thread_count * sizeof(thread_status);
    block_state *own = side_get(&f->grid.blocks, b->number, size_bytes);
    if (own->position != b->position || !own->stream.latest.stream) {
        memset(own, 0, size_bytes);
        own->position = b->position;
        own->stream.latest.stream = ++f->stream_count;
    }
    return own;
}

thread_status *family_thread(calling_thread t)
{
    return &block_state_of(t)->threads[warp_thread(t.warp, t.lane)];
}

static uint64_t first_handle(const family *f)
{
    return HANDLE_TAG | f->grid.self->request.nesting.number << HANDLE_GRID_SHIFT;
}

uint64_t family_create_stream(calling_thread t, bool is_event)
{
    family *f = family_of(t);
    *ARRAY_PUSH(f->grid.streams, f->grid.stream_count) =
        (child_stream){.latest.stream = ++f->stream_count, .is_event = is_event};
    return first_handle(f) + f->grid.stream_count - 1;
}

child_stream *family_own_stream(calling_thread t, uint64_t handle)
{
    const family *f = family_of(t);
    uint64_t index = handle - first_handle(f);
    return index < f->grid.stream_count ? &f->grid.streams[index] : NULL;
}

child_stream *family_stream(calling_thread t, uint64_t handle)
{
    return handle <= LAST_DEFAULT_STREAM ? &block_state_of(t)->stream
                                         : family_own_stream(t, handle);
}

static void add_mark(stream_mark *marks, size_t *count, stream_mark added)
{
    size_t i = 0;
    while (i < *count && marks[i].stream != added.stream)
        i++;
    if (added.number > marks[i].number) {
        marks[i] = added;
        *count += i == *count;
    }
}

void family_follow(calling_thread t, child_stream *waiting, const child_stream *other)
{
    size_t count = waiting->awaited_count;
    stream_mark *marks =
        pool_zeroed(&family_of(t)->memory, count + other->awaited_count + 1, sizeof *marks);
    for (size_t i = 0; i < count; i++)
        marks[i] = waiting->awaited[i];
    for (size_t i = 0; i < other->awaited_count; i++)
        add_mark(marks, &count, other->awaited[i]);
    add_mark(marks, &count, other->latest);
    waiting->awaited = marks;
    waiting->awaited_count = count;
}

launch_request family_request(calling_thread t, const kernel *k)
{
    launch_request child = t.warp->block->launch->request;
    child.kernel = k;
    child.dynamic_bytes = 0;
    child.is_cooperative = false;
    memset(child.cluster, 0, sizeof child.cluster);
    child.nesting = (nesting){.site = t.path->next->site};
    return child;
}

/* An H200 kept up with one thread that launched 10,000 times, and not with whole warps. */
size_t family_pending_count(calling_thread t)
{
    const family *f = family_of(t);
    return f->grid.self->held_count + f->waiting_tail_count + f->grid.burst_count;
}

void family_launch(calling_thread t, const launch_request *child, const void *arguments,
                   uint64_t stream)
{
    family *f = family_of(t);
    const member *parent = f->grid.self;
    member *made = pool_zeroed(&f->memory, 1, sizeof *made);
    bool is_tail = stream == STREAM_TAIL;
    *made = (member){*child, parent->held_count + !is_tail};
    size_t size_bytes = child->kernel->entry->source->parameter_bytes;
    made->request.arguments = (region){
        memcpy(alloc_zeroed(size_bytes + ARGUMENT_PADDING_BYTES, 1), arguments, size_bytes),
        .size_bytes = size_bytes};

    nesting *n = &made->request.nesting;
    n->parent = &parent->request.nesting;
    n->number = ++f->member_count;
    n->depth = n->parent->depth + 1;
    n->is_tail = is_tail;
    n->chain_start = n->parent->is_tail ? n->parent->chain_start : n->parent;
    n->may_overlap = n->parent->may_overlap || !is_tail;
    child_stream *s = family_stream(t, stream);
    n->stream = s ? s->latest.stream : ++f->stream_count;
    if (s) {
        s->latest.number = n->number;
        n->awaited = s->awaited;
        n->awaited_count = s->awaited_count;
    }
    f->waiting_tail_count += is_tail;
    f->grid.burst_count += !is_tail && lane_count(t.path->active) > 1;
    *ARRAY_PUSH(f->grid.children, f->grid.child_count) = made;
    NOTIFY(observers_of(t.warp), child_launch, t.warp, t.lane, n);
}

uint64_t family_open_buffer(calling_thread t, const launch_request *child, size_t size_bytes)
{
    running_grid *grid = &family_of(t)->grid;
    allocation *a =
        heap_allocate(child->heap, ALLOCATION_DEVICE, size_bytes ? size_bytes : 1, child->by);
    if (!a)
        return 0;
    a->created_in = t.path->next->site;
    *ARRAY_PUSH(grid->buffers, grid->buffer_count) = (open_buffer){a, *child};
    return a->address;
}

static void free_buffer(running_grid *grid, size_t index)
{
    const launch_request *r = &grid->self->request;
    NOTIFY(r->observers, freeing, grid->buffers[index].memory);
    heap_free(r->heap, grid->buffers[index].memory, r->by);
    grid->buffers[index] = grid->buffers[--grid->buffer_count];
}

region family_close_buffer(calling_thread t, uint64_t address, launch_request *child)
{
    running_grid *grid = &family_of(t)->grid;
    for (size_t i = grid->buffer_count; i-- > 0;) {
        const allocation *a = grid->buffers[i].memory;
        if (a->address != address)
            continue;
        size_t size_bytes = a->memory.size_bytes;
        region copy = {memcpy(alloc_zeroed(size_bytes, 1), a->memory.bytes, size_bytes),
                       .size_bytes = size_bytes};
        *child = grid->buffers[i].child;
        free_buffer(grid, i);
        return copy;
    }
    return (region){0};
}

struct copy_kernels **family_copy_kernels(calling_thread t)
{
    return &family_of(t)->copy_kernels;
}

static void end_grid(family *f)
{
    running_grid *grid = &f->grid;
    for (int are_tails = 1; are_tails >= 0; are_tails--)
        for (size_t i = grid->child_count; i-- > 0;)
            if (grid->children[i]->request.nesting.is_tail == are_tails)
                *ARRAY_PUSH(f->waiting, f->waiting_count) = grid->children[i];
    while (grid->buffer_count)
        free_buffer(grid, 0);
    free(grid->children);
    free(grid->streams);
    free(grid->buffers);
    side_clear(&grid->blocks, free);
}

static launch_outcome run_member(family *f, member *m, launch_outcome (*run)(launch_request *))
{
    f->grid = (running_grid){.self = m};
    m->request.family = f;
    launch_outcome outcome = run(&m->request);
    end_grid(f);
    return outcome;
}

launch_outcome family_run(const launch_request *root, launch_outcome (*run)(launch_request *))
{
    family f = {0};
    member first = {.request = *root};
    launch_outcome outcome = run_member(&f, &first, run);
    while (f.waiting_count) {
        member *next = f.waiting[--f.waiting_count];
        f.waiting_tail_count -= next->request.nesting.is_tail;
        outcome = outcome ? outcome : run_member(&f, next, run);
        free(next->request.arguments.bytes);
    }
    copy_kernels_destroy(f.copy_kernels);
    free(f.waiting);
    pool_free(&f.memory);
    return outcome;
}
