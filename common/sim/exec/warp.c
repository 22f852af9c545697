/* Runs one warp: chooses among its paths, runs their ops, and joins those that meet. */
#include <fenv.h>
#include <string.h>

#include "sim/exec/executor.h"
#include "sim/exec/steps.h"
#include "sim/opcodes/finite.h"

/* A warp that reads what others may write yields after a short turn; any other after a long one.
 * Yielding is charged, so that a deadlock of spinning warps soon reaches the instruction limit. */
enum { POLLING_TURN = 1 << 14, LONG_TURN = 1 << 22, COST_OF_SPINNING = 200 };

static void run_opcode(const frame *f, const op *o, const lanes *out)
{
    bool rounds_otherwise = o->compute.rounding != FE_TONEAREST;
    if (rounds_otherwise)
        fesetround(o->compute.rounding);
    step_run_alone(step_of_opcode(o, (uint32_t)((const uint8_t *)out - f->registers)),
                   f->registers);
    if (rounds_otherwise)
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
static void produce(const warp *w, frame *f, const op *o, lane_mask active)
{
    lanes *target = frame_slot(f, o->out[0]);
    lanes *spare = frame_slot(f, (slot){.offset = spare_register(f->function)});
    lanes *out = o->may_write_all || active == f->present ? target : spare;
    if (o->kind == OP_COMPUTE && !o->compute.hazard) {
        run_opcode(f, o, out);
    } else if (o->kind == OP_COMPUTE) {
        out = o->compute.is_in_place ? spare : out;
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

void frame_fix_values(const warp *w, frame *f)
{
    f->present = ALL_LANES;
    for (size_t i = 0; i < f->function->fixed_count; i++)
        produce(w, f, f->function->fixed_ops[i], ALL_LANES);
}

/* Leaves p with only the lanes in staying; the others go on after its op. */
static inline void split(warp *w, path *p, lane_mask staying)
{
    if (staying == p->active)
        return;
    path *rest = &w->paths[w->path_count++];
    *rest = (path){p->active & ~staying, PATH_READY, p->next[1].rank, p->frame, p->next + 1};
    p->active = staying;
}

static inline bool should_yield(warp *w)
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
static inline bool run_branch(warp *w, path *p, const op *o, lane_mask taking,
                              uint32_t competing_rank)
{
    bool diverges = taking && taking != p->active;
    if (!taking) {
        p->next = o + 1;
        p->rank = p->next->rank;
        return p->rank < competing_rank;
    }
    split(w, p, taking);
    p->next = o + o->branch.distance;
    p->rank = o->branch.target_rank;
    if (o->branch.loops_back) {
        w->last_loop = o;
        if (should_yield(w)) {
            p->state = PATH_SPINNING;
            return false;
        }
    }
    return !diverges && o->branch.target_rank < competing_rank;
}

/* Runs an op after which the lanes are elsewhere, wait, or are gone. */
static __attribute__((noinline)) void run_transfer(warp *w, path *p, lane_mask active)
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

/* Runs an op that leaves the lanes where they are. Returns whether they may go on at once. */
static __attribute__((noinline)) bool run_with_care(warp *w, frame *f, const op *o,
                                                    lane_mask active)
{
    const launch *l = w->block->launch;
    if (o->kind <= OP_ARGUMENT) {
        produce(w, f, o, active);
        return true;
    }
    if (o->kind <= OP_ATOMIC) {
        access_run(w, f, o, active);
    } else if (o->kind == OP_FENCE) {
        w->has_polled = true;
        NOTIFY(observers_of(w), fence, w, o, active);
    } else if (o->kind == OP_COPY_GROUP) {
        NOTIFY(observers_of(w), copy_group, w, o, active);
    } else if (o->kind == OP_PROBE) {
        NOTIFY(observers_of(w), probe, w, f, o, active);
    } else if (o->kind == OP_MATRIX) {
        matrix_run(w, f, o, active);
    } else if (!launch_abandon(l)) { // A texture's fetches claim nothing.
        texture_run(w, f, o, active);
    }
    return !l->outcome && !w->must_yield;
}

/* Runs ops from o on, up to one that may take the lanes elsewhere or after which they must stop.
 * Returns that op, and sets those of the lanes that take part in it. A chain has stopped at o, or
 * none begins with it. The ops before it have been counted. */
static __attribute__((noinline)) const op *run_rest(stepping *by, const op *o,
                                                    lane_mask *taking_part)
{
    launch *l = by->launch;
    frame *f = by->frame;
    for (;;) {
        l->executed += o->weight;
        if (by->has_run_op) {
            by->has_run_op = false;
            *taking_part = by->active;
            if (l->outcome || by->warp->must_yield)
                return o;
        } else {
            if (f->is_traced)
                NOTIFY(l->request.observers, traced_op, by->warp, f, o, by->active);
            lane_mask active = *taking_part = frame_guarded(f, o, by->active);
            if (o->kind == OP_BRANCH ||
                (active && (o->kind > OP_BRANCH || !run_with_care(by->warp, f, o, active))))
                return o;
        }
        const op *first = ++o;
        const op_step *s = o->steps[by->active == f->present];
        if (s && !f->is_traced)
            o = s->run(s, f->registers, by)->op;
        l->executed += o->weight_before - first->weight_before;
    }
}

/* The two are the caller's, and have what is the same for the whole block. */
static inline void run_path(path *p, uint32_t competing_rank, stepping *by, stretch *done)
{
    launch *l = by->launch;
    warp *w = by->warp;
    frame *f = p->frame;
    lane_mask active = p->active, taking;
    const op *o, *first = p->next;
    bool is_whole = active == f->present;
    done->function = f->function;
    done->frame = by->frame = f;
    done->active = by->active = active;
    do {
        const op_step *s = first->steps[is_whole];
        o = s && !f->is_traced ? s->run(s, f->registers, by)->op : first;
        uint32_t weight = o->weight_before - first->weight_before;
        // Most stretches are one chain, and then a branch or an op that is not guarded.
        if (!f->is_traced && (o->kind == OP_BRANCH || (o->kind > OP_BRANCH && !o->is_guarded))) {
            taking = frame_guarded(f, o, active);
            l->executed += weight + o->weight;
        } else {
            l->executed += weight;
            o = run_rest(by, o, &done->taking);
            taking = done->taking;
        }
        done->first = first;
        done->last = p->next = o;
        done->taking = taking;
        NOTIFY_QUICKLY(l->request.observers, ran, done);
    } while (o->kind == OP_BRANCH && run_branch(w, p, o, taking, competing_rank) &&
             (first = p->next, l->executed <= l->deadline));
    if (o->kind == OP_BARRIER && o->barrier.is_plain && taking == active)
        p->state = PATH_AT_BARRIER;
    else if (o->kind < OP_BRANCH)
        path_advance(p);
    else if (o->kind != OP_BRANCH)
        run_transfer(w, p, taking);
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

static inline void begin_turn(launch *l, warp *w)
{
    // Late, so that a warp which runs to its end leaves the next one a frame that is in the cache.
    if (!w->paths[0].frame)
        w->paths[0].frame = frame_open(w, l->request.kernel->entry, NULL, NULL, w->alive);
    for (size_t i = 0; w->may_be_spinning && i < w->path_count; i++)
        if (w->paths[i].state == PATH_SPINNING)
            w->paths[i].state = PATH_READY;
    w->turn_start = l->executed;
    w->has_polled = w->must_yield = w->may_be_spinning = false;
}

/* Returns NULL if no lanes can go on. */
static __attribute__((noinline)) path *next_path(warp *w, uint32_t *competing_rank)
{
    while (!w->block->launch->outcome) {
        if (w->path_count > 1)
            merge_paths(w);
        bool has_collective = has_path(w, PATH_AT_COLLECTIVE);
        if (has_collective && collectives_complete(w))
            continue;
        path *p = choose_path(w, competing_rank);
        w->may_be_spinning = !p && has_path(w, PATH_SPINNING);
        if (p || w->may_be_spinning || !has_collective)
            return p;
        collectives_force(w);
    }
    return NULL;
}

static __attribute__((noinline)) void report_limit(const warp *w, const path *p)
{
    raise_fault((fault){FAULT_INSTRUCTION_LIMIT, w, p->frame, w->last_loop ? w->last_loop : p->next,
                        .lane = lane_first(p->active)},
                OUTCOME_NO_PROGRESS);
}

/* Runs a warp until it ends, waits at a barrier, or should give others a turn. Returns whether it
 * is the last of these. */
static inline bool run_warp(launch *l, warp *w, stepping *by, stretch *done)
{
    done->warp = by->warp = w;
    begin_turn(l, w);
    while (w->alive && !l->outcome) {
        if (w->must_yield)
            return w->may_be_spinning = true;
        // Most of the time a warp's lanes are all together, and there is nothing to choose.
        path *p = w->paths;
        uint32_t competing_rank = UINT32_MAX;
        if (w->path_count == 1 && p->state == PATH_AT_BARRIER)
            break;
        if ((w->path_count > 1 || p->state != PATH_READY) && !(p = next_path(w, &competing_rank))) {
            if (w->may_be_spinning)
                return true;
            break;
        }
        if (l->executed > l->deadline)
            report_limit(w, p);
        else
            run_path(p, competing_rank, by, done);
    }
    w->path_count = w->alive ? w->path_count : 0;
    w->is_at_barrier = w->alive != 0;
    return false;
}

bool warps_run(block *b)
{
    launch *l = b->launch;
    stepping by = {.launch = l};
    stretch done = {.block_number = b->number};
    bool yields = false;
    warp *first = &b->warps[b->first_warp], *end = &b->warps[l->warp_count], *w = first;
    do {
        if (w->alive && !w->is_at_barrier)
            yields |= run_warp(l, w, &by, &done);
        w = w + 1 == end ? b->warps : w + 1;
    } while (w != first && !l->outcome);
    return yields;
}
