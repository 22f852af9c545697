#include "sim/trace/tracer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sim/checks/findings.h"
#include "sim/trace/export.h"
#include "sim/trace/result.h"

/* Following a block op by op is slow. Past this much, only those of SIM_ENV_TRACE_BLOCKS are. */
enum { SMALL_RUN_BYTES = 4 << 20 };
#define LAST_EVENT_ID (UINT32_MAX - (1U << 28))

struct tracer {
    trace_log log;
    const heap *memory;
    uint64_t case_count;
    side_table allocations; // Of pointers to trace_buffer.
    trace_buffer **shared;
    size_t shared_count;
    size_t work;
    const block *latest_block; // With its log, which spares a search.
    trace_block *latest_log;
    const op *previous; // The last that was traced.
    bool has_stored;    // On its line.
    size_t refused_at;  // In the latest log: where an event may take more refused lanes.
};

static _Noreturn void stop_early(tracer *t)
{
    t->log.ends_early = true;
    tracer_finish(t);
    _exit(0);
}

/* ---- Buffers ---- */

static trace_buffer *add_buffer(tracer *t, size_t size_bytes)
{
    trace_buffer *b = alloc_zeroed(1, sizeof *b);
    *ARRAY_PUSH(t->log.buffers, t->log.buffer_count) = b;
    *b = (trace_buffer){t->log.buffer_count, .size_bytes = size_bytes};
    return b;
}

static trace_buffer *add_allocation(tracer *t, const allocation *a)
{
    trace_buffer *b = add_buffer(t, a->memory.size_bytes);
    b->record = *a;
    b->record.name = a->name ? alloc_string(a->name) : NULL;
    return b;
}

static trace_buffer *buffer_of(tracer *t, const allocation *a)
{
    for (size_t i = a->is_live ? 0 : t->log.buffer_count; i-- > 0;)
        if (t->log.buffers[i]->record.serial == a->serial)
            return t->log.buffers[i];
    if (!a->is_live)
        return add_allocation(t, a);
    trace_buffer **known = side_get(&t->allocations, a->number, sizeof(trace_buffer *));
    if (!*known) {
        *known = add_allocation(t, a);
        (*known)->writers = writer_map_create(a->memory.size_bytes);
    }
    return *known;
}

static void at_freeing(void *state, const allocation *a)
{
    tracer *t = state;
    trace_buffer **known = side_find(&t->allocations, a->number);
    if (known)
        writer_map_destroy(&(*known)->writers);
    side_drop(&t->allocations, a->number, free);
}

static const block *owner_of(const region *shared)
{
    return (const block *)((const char *)shared - offsetof(block, shared));
}

static trace_buffer *shared_buffer_of(tracer *t, const block *user, const region *memory,
                                      size_t offset)
{
    const kernel *k = user->launch->request.kernel;
    uint32_t remote_rank = memory == &user->shared ? 0 : owner_of(memory)->rank + 1;
    byte_range range = {k->static_shared_bytes, memory->size_bytes - k->static_shared_bytes};
    const char *symbol = NULL;
    for (size_t i = 0; i < k->shared_count; i++)
        if (offset - k->shared[i].offset < k->shared[i].size_bytes) {
            range = k->shared[i];
            symbol = k->entry->module->shared[i].name;
        }
    for (size_t i = t->shared_count; i-- > 0;) {
        trace_buffer *b = t->shared[i];
        if (b->owner == k && b->symbol == symbol && b->size_bytes == range.size_bytes &&
            b->remote_rank == remote_rank)
            return b;
    }
    trace_buffer *b = *ARRAY_PUSH(t->shared, t->shared_count) = add_buffer(t, range.size_bytes);
    b->owner = k;
    b->symbol = symbol;
    b->shared_offset = range.offset;
    b->remote_rank = remote_rank;
    return b;
}

/* ---- Launches and blocks ---- */

static trace_grid *grid_of(const tracer *t, const launch *l)
{
    size_t i = t->log.grid_count - 1;
    while (t->log.grids[i]->running != l)
        i--;
    return t->log.grids[i];
}

static trace_block **open_block(const tracer *t, const block *b)
{
    return side_get(&grid_of(t, b->launch)->open_blocks, b->number, sizeof(trace_block *));
}

static inline trace_block *log_of(tracer *t, const block *b)
{
    if (b != t->latest_block) {
        t->latest_block = b;
        t->latest_log = *open_block(t, b);
        t->refused_at = SIZE_MAX;
    }
    return t->latest_log;
}

static void at_launch_begin(void *state, const launch *l)
{
    tracer *t = state;
    trace_grid *grid = alloc_zeroed(1, sizeof *grid);
    *grid = (trace_grid){l->request, t->work, t->log.latest + 1, t->log.latest, .running = l};
    region *arguments = &grid->request.arguments;
    arguments->bytes = memcpy(alloc_zeroed(arguments->size_bytes + ARGUMENT_PADDING_BYTES, 1),
                              arguments->bytes, arguments->size_bytes);
    grid->number = t->log.grid_count;
    *ARRAY_PUSH(t->log.grids, t->log.grid_count) = grid;
}

static bool has_faulty_thread(void)
{
    for (finding_view f = {0}; findings_next(&f);)
        if (f.thread_count && !kind_is_note(f.kind))
            return true;
    return false;
}

static void at_launch_end(void *state, const launch *l)
{
    tracer *t = state;
    trace_grid *grid = grid_of(t, l);
    for (size_t i = 0; i < grid->open_blocks.count; i++)
        if (grid->open_blocks.entries[i])
            log_close_block(&t->log, *(trace_block **)grid->open_blocks.entries[i]);
    side_clear(&grid->open_blocks, free);
    grid->running = NULL;
    t->latest_block = NULL;
    // The rest of a large run would only push out what led to the mistake.
    if (t->log.total_bytes > SMALL_RUN_BYTES && has_faulty_thread())
        stop_early(t);
}

static bool is_asked_for(const block *b)
{
    const uint32_t *grid = b->launch->request.grid;
    for (char *next = (char *)sim_settings.traced_blocks; *next;) {
        uint64_t index[3];
        for (int axis = 0; axis < 3; axis++) {
            index[axis] = strtoull(next, &next, 10);
            next += *next != '\0';
        }
        if ((index[2] * grid[1] + index[1]) * grid[0] + index[0] == b->position)
            return true;
    }
    return false;
}

static void at_block_begin(void *state, const block *b)
{
    tracer *t = state;
    if (t->log.latest > LAST_EVENT_ID)
        stop_early(t);
    trace_block **open = open_block(t, b);
    if (*open)
        log_close_block(&t->log, *open);
    *open = log_open_block(&t->log, grid_of(t, b->launch), b->position);
    (*open)->has_values = t->log.total_bytes < SMALL_RUN_BYTES || is_asked_for(b);
    // With no value to explain, a large run is only sampled.
    (*open)->is_skipped = !(*open)->has_values && !block_is_sample(*open) &&
                          !*sim_settings.traced_blocks && !sim_settings.watched.result_number;
    (*open)->grid->last = t->log.latest += (*open)->is_skipped;
    if (b->shared.size_bytes && !(*open)->is_skipped)
        (*open)->shared = writer_map_create(b->shared.size_bytes);
    t->latest_block = NULL;
    log_of(t, b);
}

static void at_barrier(void *state, const block *b)
{
    tracer *t = state;
    trace_block *log = log_of(t, b);
    if (!log->is_skipped)
        log_commit(&t->log, log, log_begin(&t->log, log, EVENT_BARRIER, b->warps, NULL, 0));
}

/* ---- What warps do ---- */

static void after_stretch(void *state, const stretch *s)
{
    tracer *t = state;
    trace_block *log = log_of(t, s->warp->block);
    if (log->is_skipped)
        return;
    trace_event *e = log_begin(&t->log, log, EVENT_RAN, s->warp, s->first, s->active);
    e->op_count = (uint32_t)(s->last - s->first + 1);
    e->frame = (uint32_t)s->frame->number;
    e->taking = s->taking;
    log_commit(&t->log, log, e);
    t->previous = NULL;
    if (log->size_bytes > SMALL_RUN_BYTES)
        log->has_values = false;
    s->frame->is_traced |= log->has_values;
}

/* A frame does not know its block. If blocks take turns, its first stretch puts a bad guess right.
 */
static void at_frame_begin(void *state, frame *f)
{
    const tracer *t = state;
    f->is_traced |= t->latest_block && t->latest_log->has_values;
}

static void note_register(tracer *t, event_kind kind, const warp *w, const frame *f, const op *o,
                          slot s, lane_mask active)
{
    bool is_address = s.width == 8 && address_is_simulated(frame_get(f, s, lane_first(active)));
    if (is_address || s.bytes != s.width)
        return;
    trace_event *e = log_begin(&t->log, t->latest_log, kind, w, o, active);
    e->lane_bytes = s.width;
    memcpy(e->data, frame_slot(f, s), event_value_bytes(e));
    log_commit(&t->log, t->latest_log, e);
}

static bool is_result(const op *o)
{
    bool is_move = o->kind == OP_COMPUTE && o->compute.flow == FLOW_BITS && o->in_count == 1;
    return o->kind <= OP_SPECIAL && o->out[0].width && !is_move && !o->is_guarded;
}

static void before_op(void *state, warp *w, frame *f, const op *o, lane_mask active)
{
    tracer *t = state;
    if (!log_of(t, w->block)->has_values)
        return;
    const op *last = t->previous;
    bool is_new_line = !last || last->site != o->site;
    if (last && (is_new_line || o->kind == OP_BRANCH) && last->site->at.file &&
        !last->site->is_library && !t->has_stored && is_result(last))
        note_register(t, EVENT_VALUE, w, f, last, last->out[0], active);
    bool compares = o->kind == OP_COMPUTE && !o->out[0].width && o->in_count == 2 && o->in[0].width;
    for (size_t i = 0; i < 2 && compares && o->site->at.file && !o->site->is_library; i++)
        note_register(t, EVENT_COMPARED, w, f, o, o->in[i], active);
    t->has_stored = (t->has_stored && !is_new_line) || o->kind == OP_STORE || o->kind == OP_ATOMIC;
    t->previous = o;
}

static void note_offsets(trace_event *e, const memory_access *a, int64_t shift)
{
    unsigned first = lane_first(a->active);
    lane_mask others = a->active & (a->active - 1);
    int64_t start = (int64_t)a->offset[first];
    if (others)
        e->stride = ((int64_t)a->offset[lane_first(others)] - start) / (lane_first(others) - first);
    start -= e->stride * first;
    e->first_offset = start + shift;
    FOR_EACH_LANE (lane, lane_count(a->run_starts) > 1 ? others : 0)
        e->has_offsets |= (int64_t)a->offset[lane] != start + e->stride * lane;
    for (unsigned lane = 0; e->has_offsets && lane < WARP_SIZE; lane++)
        event_offsets(e)[lane] = a->active & lane_bit[lane] ? (int64_t)a->offset[lane] + shift : 0;
}

static void note_values(trace_event *e, const memory_access *a, size_t within)
{
    size_t bytes = e->lane_bytes;
    const op *o = a->op;
    if (e->kind != EVENT_ATOMIC && bytes >= 4) {
        slot s = e->kind == EVENT_LOAD ? o->out[e->part] : o->in[1 + e->part];
        memcpy(e->data, frame_slot(a->frame, s), WARP_SIZE * bytes);
        return;
    }
    FOR_EACH_LANE (lane, a->active) {
        memcpy(e->data + lane * bytes, a->memory->bytes + a->offset[lane] + within, bytes);
        uint64_t old = e->kind == EVENT_ATOMIC ? frame_get(a->frame, o->out[e->part], lane) : 0;
        if (e->kind == EVENT_ATOMIC)
            memcpy(e->data + (WARP_SIZE + lane) * bytes, &old, bytes);
    }
}

static void note_writers(trace_event *e, const memory_access *a, const writer_map *map,
                         size_t within)
{
    event_id *each = event_writers(e), differences = 0;
    event_id first = e->writer = writer_map_get(map, a->offset[lane_first(a->active)] + within);
    FOR_EACH_LANE (lane, a->active)
        differences |= first ^ (each[lane] = writer_map_get(map, a->offset[lane] + within));
    e->has_writers = differences != 0;
}

static void note_writing(const trace_event *e, const memory_access *a, writer_map *map,
                         size_t within)
{
    bool is_whole = e->part_count == 1;
    FOR_EACH_LANE (lane, is_whole ? a->run_starts : a->active)
        writer_map_set(map, a->offset[lane] + within,
                       is_whole ? run_from(a, lane).size_bytes : e->lane_bytes, e->id);
}

static event_kind kind_of_access(const op *o)
{
    return o->kind == OP_STORE ? EVENT_STORE : o->kind == OP_ATOMIC ? EVENT_ATOMIC : EVENT_LOAD;
}

static void after_access(void *state, const memory_access *a)
{
    tracer *t = state;
    if (!a->allocation && a->space != SPACE_SHARED)
        return;
    const memory_details *m = &a->op->memory;
    const block *user = a->warp->block;
    if (log_of(t, user)->is_skipped) {
        FOR_EACH_LANE (lane, a->allocation && a->op->kind != OP_LOAD ? a->run_starts : 0)
            writer_map_set(&buffer_of(t, a->allocation)->writers, a->offset[lane],
                           run_from(a, lane).size_bytes, FORGOTTEN_WRITER);
        return;
    }
    trace_buffer *buffer =
        a->allocation ? buffer_of(t, a->allocation)
                      : shared_buffer_of(t, user, a->memory, a->offset[lane_first(a->active)]);
    writer_map *map = a->allocation ? &buffer->writers : &log_of(t, owner_of(a->memory))->shared;
    trace_block *log = log_of(t, user);
    if (!buffer->type || m->type & TYPES_FLOAT)
        buffer->type = m->type;
    for (uint8_t part = 0; part < m->element_count; part++) {
        size_t within = (size_t)part * m->element_bytes;
        trace_event *e = log_begin(&t->log, log, kind_of_access(a->op), a->warp, a->op, a->active);
        e->lane_bytes = m->element_bytes;
        e->part = part;
        e->part_count = m->element_count;
        e->is_texel = m->is_fetch;
        e->buffer = (uint32_t)buffer->number;
        note_offsets(e, a, (int64_t)(within - buffer->shared_offset));
        note_values(e, a, within);
        if (e->kind != EVENT_STORE)
            note_writers(e, a, map, within);
        if (e->kind != EVENT_LOAD)
            note_writing(e, a, map, within);
        log_commit(&t->log, log, e);
    }
}

static void at_exchange(void *state, const exchange *x)
{
    tracer *t = state;
    trace_block *log = log_of(t, x->warp->block);
    if (x->mode > COLLECTIVE_SHUFFLE_INDEX || log->is_skipped)
        return;
    trace_event *e = log_begin(&t->log, log, EVENT_SHUFFLE, x->warp,
                               x->paths[lane_first(x->active)]->next, x->active);
    e->lane_bytes = sizeof(uint32_t);
    e->has_offsets = true;
    FOR_EACH_LANE (lane, x->active) {
        unsigned source = x->source[lane];
        const path *p = x->active & lane_bit[source] ? x->paths[source] : NULL;
        ((uint32_t *)e->data)[lane] = p ? (uint32_t)frame_get(p->frame, p->next->in[1], source) : 0;
        event_offsets(e)[lane] = source;
    }
    log_commit(&t->log, log, e);
}

/* ---- Faults ---- */

static move_end refused_place(tracer *t, const fault *x)
{
    window near = window_at(x->warp, x->frame, x->address);
    const allocation *a = heap_nearest(x->warp->block->launch->request.heap, x->address);
    if (near.space == SPACE_SHARED && near.memory)
        return (move_end){shared_buffer_of(t, x->warp->block, near.memory, near.offset),
                          x->address - near.address};
    return a ? (move_end){buffer_of(t, a), x->address - a->address} : (move_end){NULL, x->address};
}

/* The lanes of an access are refused one by one, and make one event. */
static void note_refusal(tracer *t, trace_block *log, const fault *x)
{
    move_end at = refused_place(t, x);
    uint32_t buffer = at.buffer ? (uint32_t)at.buffer->number : 0;
    trace_event *e = t->refused_at < log->size_bytes ? (void *)(log->bytes + t->refused_at) : NULL;
    if (!e || log->is_cut || e->id != t->log.latest || e->op != x->op || e->buffer != buffer) {
        e = log_begin(&t->log, log, kind_of_access(x->op), x->warp, x->op, 0);
        e->lane_bytes = (uint8_t)MIN(x->size_bytes, sizeof(uint64_t));
        e->part_count = 1;
        e->has_offsets = e->is_refused = true;
        e->is_texel = x->op->kind == OP_TEXTURE || x->op->memory.is_fetch;
        e->buffer = buffer;
        memset(e->data, 0, event_value_bytes(e));
        t->refused_at = log->size_bytes;
        log_commit(&t->log, log, e);
    }
    e->active |= lane_bit[x->lane];
    event_offsets(e)[x->lane] = (int64_t)at.offset;
}

static void at_fault(void *state, const fault *x)
{
    tracer *t = state;
    trace_block *log = log_of(t, x->warp->block);
    bool is_access = x->op->kind >= OP_LOAD && x->op->kind <= OP_ATOMIC;
    if (is_access && (x->kind == FAULT_ADDRESS || x->kind == FAULT_MISALIGNED))
        note_refusal(t, log, x);
    else
        log_commit(&t->log, log,
                   log_begin(&t->log, log, EVENT_STOP, x->warp, x->op, lane_bit[x->lane]));
}

/* ---- What the host does ---- */

void tracer_note_work(tracer *t, const running_work *w)
{
    for (t->work = w->is_set_aside ? t->log.work_count : 0; t->work-- > 0;)
        if (t->log.work[t->work].work.number == w->work.number)
            return;
    t->work = t->log.work_count;
    trace_work *added = ARRAY_PUSH(t->log.work, t->log.work_count);
    added->work = w->work;
    for (size_t track = 0; track < TRACKS; track++)
        if (w->after.of[track])
            *ARRAY_PUSH(added->after, added->after_count) = w->after.of[track];
}

void tracer_note_time(tracer *t, uint64_t number, double start_ns, double end_ns)
{
    for (size_t i = t->log.work_count; i-- > 0;)
        if (t->log.work[i].work.number == number) {
            t->log.work[i].start_ns = (uint64_t)start_ns;
            // A copy of a few bytes takes less than a nanosecond, and must not lose its bar.
            t->log.work[i].end_ns = (uint64_t)(end_ns > start_ns ? ceil(end_ns) : end_ns);
            return;
        }
}

static move_end end_at(tracer *t, uint64_t address)
{
    const allocation *a = address ? heap_find(t->memory, address) : NULL;
    return a ? (move_end){buffer_of(t, a), address - a->address} : (move_end){NULL, address};
}

static void after_call(void *state, const call_write *w)
{
    tracer *t = state;
    trace_move move = {0, t->work, end_at(t, w->to), end_at(t, w->from),
                       .size_bytes = w->size_bytes};
    if (t->log.work_count && w->size_bytes)
        log_add_move(&t->log, move, w->bytes);
}

void tracer_start(tracer *t, const heap *memory)
{
    t->memory = memory;
}

void tracer_begin_case(tracer *t)
{
    if (sim_settings.traced_case && t->case_count++ == sim_settings.traced_case) {
        tracer_finish(t);
        _exit(0);
    }
    log_forget_all(&t->log);
}

void tracer_note_result(tracer *t, uint64_t address, size_t size_bytes)
{
    result_locate(&t->log, end_at(t, address), size_bytes, end_at(t, sim_settings.traced_store));
}

void tracer_finish(tracer *t)
{
    export_trace(&t->log, sim_settings.trace_path);
}

const observer trace_recorder = {
    .launch_begin = at_launch_begin,
    .launch_end = at_launch_end,
    .block_begin = at_block_begin,
    .frame_begin = at_frame_begin,
    .traced_op = before_op,
    .ran = after_stretch,
    .after_access = after_access,
    .barrier = at_barrier,
    .exchange = at_exchange,
    .fault = at_fault,
    .call_wrote = after_call,
    .freeing = at_freeing,
    .state_bytes = sizeof(tracer),
    .spans_launches = true,
};
