/* Runs one warp: chooses among its paths, runs their ops, and joins those that meet. */
#include <fenv.h>
#include <string.h>

#include "sim/exec/executor.h"
#include "sim/opcodes/finite.h"

/* A warp that reads what others may write yields after a short turn; any other after a long one.
 * Yielding is charged, so that a deadlock of spinning warps soon reaches the instruction limit. */
enum { POLLING_TURN = 1 << 14, LONG_TURN = 1 << 22, COST_OF_SPINNING = 200 };

void path_advance(path *p)
{
    p->state = PATH_READY;
    p->rank = p->next->rank;
    p->next++;
}

static inline void run_opcode(const frame *f, const op *o, lanes *out)
{
    const lanes *const in[OPCODE_MAX_INPUTS] = {frame_slot(f, o->in[0]), frame_slot(f, o->in[1]),
                                                frame_slot(f, o->in[2]), frame_slot(f, o->in[3])};
    if (o->compute.rounding == FE_TONEAREST) {
        o->compute.run(out, in);
        return;
    }
    fesetround(o->compute.rounding);
    o->compute.run(out, in);
    fesetround(FE_TONEAREST);
}

static inline void read_argument(const warp *w, const op *o, lanes *out)
{
    const uint8_t *from = w->block->launch->request.arguments.bytes + o->memory.offset;
    uint64_t bits;
    memcpy(&bits, from, sizeof bits); // The arguments are followed by padding.
    unsigned spare = 64 - 8U * o->memory.element_bytes;
    bits <<= spare;
    bits = o->memory.type & TYPES_SIGNED ? (uint64_t)((int64_t)bits >> spare) : bits >> spare;
    lanes_fill(out, o->out[0].width, bits);
}

/* Runs an op whose only effect is its one result. */
static inline void produce(const warp *w, frame *f, const op *o, lane_mask active)
{
    lanes *target = frame_slot(f, o->out[0]), spare;
    lanes *out = o->may_write_all || active == f->present ? target : &spare;
    if (o->kind == OP_COMPUTE && !o->compute.hazard) {
        run_opcode(f, o, out);
    } else if (o->kind == OP_COMPUTE) {
        out = o->compute.is_in_place ? &spare : out;
        run_opcode(f, o, out);
        if (!lanes_are_surely_finite(out, o->compute.to))
            hazard_check(w, f, o, active, out);
    } else if (o->kind == OP_ARGUMENT) {
        read_argument(w, o, out);
    } else {
        special_run(w, f, o, active, out);
    }
    if (out != target)
        lanes_blend(target, out, o->out[0].width, active);
}

/* Leaves p with only the lanes in staying; the others go on after its op. */
static void split(warp *w, path *p, lane_mask staying)
{
    if (staying == p->active)
        return;
    path *rest = &w->paths[w->path_count++];
    *rest = (path){p->active & ~staying, PATH_READY, p->next[1].rank, p->frame, p->next + 1};
    p->active = staying;
}

static bool should_yield(warp *w)
{
    launch *l = w->block->launch;
    if (w->poll) {
        bool saw_the_same = w->poll == w->last_poll;
        w->last_poll = w->poll;
        w->poll = 0;
        w->has_polled = true;
        if (saw_the_same) {
            l->executed += COST_OF_SPINNING;
            l->spin_count++;
            return true;
        }
    }
    if (l->executed - w->turn_start < (w->has_polled ? POLLING_TURN : LONG_TURN))
        return false;
    l->has_progressed |= !w->has_polled;
    l->spin_count = 0;
    w->turn_start = l->executed;
    return true;
}

/* Returns whether the path may go on without another being chosen. */
static inline bool run_branch(warp *w, path *p, lane_mask taking, uint32_t competing_rank)
{
    const op *o = p->next;
    bool diverges = taking && taking != p->active;
    if (!taking) {
        p->next = o + 1;
        p->rank = p->next->rank;
        return p->rank < competing_rank;
    }
    split(w, p, taking);
    p->next = &p->frame->function->ops[o->branch.target];
    p->rank = o->branch.target_rank;
    w->last_loop = o->branch.loops_back ? o : w->last_loop;
    if (o->branch.loops_back && should_yield(w))
        p->state = PATH_SPINNING;
    return !diverges && p->rank < competing_rank && p->state == PATH_READY;
}

/* Runs an op after which the lanes are elsewhere, wait, or are gone. */
static void run_transfer(warp *w, path *p, lane_mask active)
{
    const op *o = p->next;
    split(w, p, active);
    unsigned lane = lane_first(active);
    switch (o->kind) {
    case OP_CALL:
        path_call(w, p);
        break;
    case OP_RETURN:
        path_return(w, p);
        break;
    case OP_EXIT:
        path_exit(w, p);
        break;
    case OP_BARRIER:
        p->state = PATH_AT_BARRIER;
        if (o->barrier.mode == BARRIER_ARRIVE) {
            uint32_t number = frame_get(p->frame, o->in[0], lane) % CARD_BARRIERS;
            w->block->arrived[number]++;
            NOTIFY(observers_of(w), arrival, w, number);
            path_advance(p);
        }
        break;
    case OP_CLUSTER_BARRIER:
        if (cluster_barrier_passes(w, o->barrier.mode, active)) {
            path_advance(p);
        } else {
            p->state = PATH_SPINNING;
            w->last_loop = o;
            w->block->launch->executed += COST_OF_SPINNING;
        }
        break;
    case OP_COLLECTIVE:
        p->state = PATH_AT_COLLECTIVE;
        break;
    case OP_UNSUPPORTED:
        raise_fault((fault){FAULT_UNSUPPORTED, w, p->frame, o, lane, .words = o->mnemonic},
                    OUTCOME_UNSUPPORTED);
        break;
    default:
        raise_fault((fault){FAULT_TRAP, w, p->frame, o, .lane = lane}, OUTCOME_TRAP);
    }
}

/* Runs ops up to one that may take the lanes elsewhere, or after which they must stop. Returns that
 * op, and sets those of the lanes that take part in it. */
static inline const op *run_straight(warp *w, const path *p, lane_mask *taking_part)
{
    launch *l = w->block->launch;
    frame *f = p->frame;
    for (const op *o = p->next;; o++) {
        l->executed += o->weight;
        if (f->is_traced)
            NOTIFY(observers_of(w), traced_op, w, f, o, p->active);
        lane_mask active = *taking_part = frame_guarded(f, o, p->active);
        if (o->is_guarded && !active && o->kind != OP_BRANCH)
            continue;
        if (o->kind <= OP_ARGUMENT) {
            produce(w, f, o, active);
        } else if (o->kind <= OP_ATOMIC) {
            access_run(w, f, o, active);
            if (l->outcome || w->must_yield)
                return o;
        } else if (o->kind == OP_FENCE) {
            w->has_polled = true;
            NOTIFY(observers_of(w), fence, w, o, active);
        } else if (o->kind == OP_COPY_GROUP) {
            NOTIFY(observers_of(w), copy_group, w, o, active);
        } else if (o->kind == OP_PROBE) {
            NOTIFY(observers_of(w), probe, w, f, o, active);
        } else if (o->kind < OP_BRANCH) {
            if (o->kind == OP_MATRIX)
                matrix_run(w, f, o, active);
            else
                texture_run(w, f, o, active);
            if (l->outcome)
                return o;
        } else {
            return o;
        }
    }
}

static void run_path(warp *w, path *p, uint32_t competing_rank)
{
    const launch *l = w->block->launch;
    for (bool goes_on = true; goes_on;) {
        lane_mask active;
        const op *last = run_straight(w, p, &active);
        NOTIFY(l->request.observers, ran,
               &(stretch){w, p->next, last, p->active, active, p->frame});
        p->next = last;
        if (last->kind < OP_BRANCH)
            path_advance(p);
        else if (last->kind != OP_BRANCH)
            run_transfer(w, p, active);
        goes_on = last->kind == OP_BRANCH && run_branch(w, p, active, competing_rank) &&
                  l->executed <= l->deadline;
    }
}

/* Drops the paths that are empty, and joins those that stand at the same op. */
static void merge_paths(warp *w)
{
    size_t kept = 0;
    for (size_t i = 0; i < w->path_count; i++) {
        const path *p = &w->paths[i];
        size_t match = 0;
        while (match < kept &&
               (w->paths[match].next != p->next || w->paths[match].frame != p->frame ||
                w->paths[match].state != p->state))
            match++;
        if (match < kept)
            w->paths[match].active |= p->active;
        else if (p->active)
            w->paths[kept++] = *p;
    }
    w->path_count = kept;
}

static bool runs_before(const path *a, const path *b)
{
    if (a->frame != b->frame)
        return a->frame->depth > b->frame->depth;
    return a->rank != b->rank ? a->rank < b->rank : a->next < b->next;
}

static path *choose_path(warp *w, uint32_t *competing_rank)
{
    path *chosen = NULL, *end = w->paths + w->path_count;
    for (path *p = w->paths; p < end; p++)
        if (p->state == PATH_READY && (!chosen || runs_before(p, chosen)))
            chosen = p;
    for (const path *p = w->paths; p < end && chosen; p++)
        if (p != chosen && p->state == PATH_READY && p->frame == chosen->frame &&
            p->rank < *competing_rank)
            *competing_rank = p->rank;
    return chosen;
}

static bool has_path(const warp *w, path_state state)
{
    for (size_t i = 0; i < w->path_count; i++)
        if (w->paths[i].state == state)
            return true;
    return false;
}

static void begin_turn(warp *w)
{
    launch *l = w->block->launch;
    // Late, so that a warp which runs to its end leaves the next one a frame that is in the cache.
    if (!w->paths[0].frame)
        w->paths[0].frame = frame_open(l, l->request.kernel->entry, NULL, NULL, w->alive);
    for (size_t i = 0; i < w->path_count; i++)
        if (w->paths[i].state == PATH_SPINNING)
            w->paths[i].state = PATH_READY;
    w->turn_start = l->executed;
    w->has_polled = w->must_yield = false;
}

bool warp_run(warp *w)
{
    launch *l = w->block->launch;
    begin_turn(w);
    while (!l->outcome) {
        if (w->must_yield)
            return true;
        if (w->path_count == 1 && w->paths[0].state == PATH_AT_BARRIER)
            break;
        // Most of the time a warp's lanes are all together, and there is nothing to choose.
        bool is_simple = w->path_count == 1 && w->alive && w->paths[0].state == PATH_READY;
        if (!is_simple)
            merge_paths(w);
        bool has_collective = !is_simple && has_path(w, PATH_AT_COLLECTIVE);
        if (has_collective && collectives_complete(w))
            continue;
        uint32_t competing_rank = UINT32_MAX;
        path *p = is_simple ? w->paths : choose_path(w, &competing_rank);
        if (p && l->executed > l->deadline)
            raise_fault((fault){FAULT_INSTRUCTION_LIMIT, w, p->frame,
                                w->last_loop ? w->last_loop : p->next,
                                .lane = lane_first(p->active)},
                        OUTCOME_NO_PROGRESS);
        else if (p)
            run_path(w, p, competing_rank);
        else if (has_path(w, PATH_SPINNING))
            return true;
        else if (has_collective)
            collectives_force(w);
        else
            break;
    }
    w->is_at_barrier = w->alive != 0;
    return false;
}
