/* A block's barriers. They count whole warps, and a warp that has exited counts as arrived. */
#include "sim/exec/executor.h"
#include "sim/exec/trial.h"

static uint32_t operand(const path *p, size_t index)
{
    return (uint32_t)frame_get(p->frame, p->next->in[index], lane_first(p->active));
}

/* The fault is put at the earlier of the two, which is the one that some threads went past. */
static void check_same_barrier(const warp *w, const path *p, const warp *first_warp)
{
    const path *first = &first_warp->paths[0];
    const op *o = p->next, *other = first->next;
    if (o == other || !o->barrier.is_aligned || !other->barrier.is_aligned ||
        o->barrier.identity == other->barrier.identity)
        return;
    bool is_earlier = o->rank != other->rank ? o->rank < other->rank : o < other;
    const path *blamed = is_earlier ? p : first;
    raise_fault((fault){FAULT_DIFFERENT_BARRIER, is_earlier ? w : first_warp, blamed->frame,
                        blamed->next, lane_first(blamed->active), .other = is_earlier ? other : o},
                OUTCOME_COMPLETE);
}

static void resume_warp(warp *w, unsigned voter_count, unsigned yes_count)
{
    for (path *p = w->paths; p < w->paths + w->path_count; p++) {
        const op *o = p->next;
        barrier_mode mode = o->barrier.mode;
        unsigned result = mode == BARRIER_AND ? yes_count == voter_count : yes_count;
        FOR_EACH_LANE (lane, o->out_count ? p->active : 0)
            lane_set(frame_slot(p->frame, o->out[0]), o->out[0].width, lane, result);
        path_advance(p);
    }
    w->is_at_barrier = false;
}

static void announce_barrier(const block *b)
{
    const launch *l = b->launch;
    if (l->worker && !claimer_meet(&l->worker->memory, false))
        launch_abandon(l);
    NOTIFY_QUICKLY(l->request.observers, barrier, b);
}

/* The commonest case: every warp is whole, and waits at the same plain __syncthreads(). */
static bool release_together(block *b)
{
    warp *end = b->warps + b->launch->warp_count;
    const op *o = b->warps->paths->next;
    for (const warp *w = b->warps; w < end; w++)
        if (!w->is_at_barrier || w->path_count != 1 || w->paths->next != o)
            return false;
    if (!o->barrier.is_plain || b->arrived[0])
        return false;
    announce_barrier(b);
    for (warp *w = b->warps; w < end; w++) {
        path_advance(w->paths);
        w->is_at_barrier = false;
    }
    return true;
}

static bool release(block *b, const warp *first)
{
    const path *example = &first->paths[0];
    uint32_t number = operand(example, 0) % CARD_BARRIERS, thread_count = operand(example, 1);
    warp *waiting[CARD_THREADS_PER_BLOCK / WARP_SIZE];
    uint32_t waiting_count = 0;
    for (uint32_t i = 0; i < b->launch->warp_count; i++)
        if (b->warps[i].is_at_barrier && operand(b->warps[i].paths, 0) % CARD_BARRIERS == number)
            waiting[waiting_count++] = &b->warps[i];
    uint32_t arrived = waiting_count + b->arrived[number];
    if (arrived < b->live_warps && (!thread_count || arrived * WARP_SIZE < thread_count))
        return false;

    unsigned voter_count = 0, yes_count = 0;
    for (uint32_t i = 0; i < waiting_count; i++)
        for (const path *p = waiting[i]->paths; p < waiting[i]->paths + waiting[i]->path_count;
             p++) {
            if (!thread_count)
                check_same_barrier(waiting[i], p, first);
            if (p->next->out_count) {
                voter_count += lane_count(p->active);
                yes_count += lane_count(p->active & frame_slot(p->frame, p->next->in[2])->mask);
            }
        }
    if (b->arrived[number] || (thread_count && thread_count < b->launch->thread_count)) {
        uint32_t warps = 0;
        for (uint32_t i = 0; i < waiting_count; i++)
            warps |= 1U << waiting[i]->index;
        NOTIFY(b->launch->request.observers, named_barrier, b, number, warps);
    } else {
        announce_barrier(b);
    }
    for (uint32_t i = 0; i < waiting_count; i++)
        resume_warp(waiting[i], voter_count, yes_count);
    b->arrived[number] = 0;
    return true;
}

bool barriers_release(block *b)
{
    if (release_together(b))
        return true;
    bool released = false;
    for (uint32_t i = 0; i < b->launch->warp_count; i++)
        if (b->warps[i].is_at_barrier)
            released |= release(b, &b->warps[i]);
    return released;
}
