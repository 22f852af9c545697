/* A block's barriers. They count whole warps, and a warp that has exited counts as arrived. */
#include "sim/exec/executor.h"

static uint32_t operand(const path *p, size_t index)
{
    return (uint32_t)frame_get(p->frame, p->next->in[index], lane_first(p->active));
}

static bool waits_at(const warp *w, uint32_t number)
{
    return w->is_at_barrier && operand(&w->paths[0], 0) % CARD_BARRIERS == number;
}

static void check_same_barrier(const warp *w, const path *p, const op *first)
{
    const op *o = p->next;
    if (o != first && o->barrier.is_aligned && first->barrier.is_aligned &&
        o->barrier.identity != first->barrier.identity)
        raise_fault(
            (fault){FAULT_DIFFERENT_BARRIER, w, p->frame, o, lane_first(p->active), .other = first},
            OUTCOME_COMPLETE);
}

static void let_through(warp *w, unsigned voter_count, unsigned yes_count)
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

static bool release(block *b, const path *example)
{
    uint32_t number = operand(example, 0) % CARD_BARRIERS, thread_count = operand(example, 1);
    warp *waiting[CARD_THREADS_PER_BLOCK / WARP_SIZE];
    uint32_t waiting_count = 0;
    for (uint32_t i = 0; i < b->launch->warp_count; i++)
        if (waits_at(&b->warps[i], number))
            waiting[waiting_count++] = &b->warps[i];
    uint32_t arrived = waiting_count + b->arrived[number];
    if (arrived < b->living_warps && (!thread_count || arrived * WARP_SIZE < thread_count))
        return false;

    unsigned voter_count = 0, yes_count = 0;
    for (uint32_t i = 0; i < waiting_count; i++)
        for (const path *p = waiting[i]->paths; p < waiting[i]->paths + waiting[i]->path_count;
             p++) {
            if (!thread_count)
                check_same_barrier(waiting[i], p, example->next);
            if (p->next->out_count) {
                voter_count += lane_count(p->active);
                yes_count += lane_count(p->active & frame_slot(p->frame, p->next->in[2])->mask);
            }
        }
    NOTIFY(barrier, b);
    for (uint32_t i = 0; i < waiting_count; i++)
        let_through(waiting[i], voter_count, yes_count);
    b->arrived[number] = 0;
    return true;
}

bool barriers_release(block *b)
{
    bool released = false;
    for (uint32_t i = 0; i < b->launch->warp_count; i++)
        if (b->warps[i].is_at_barrier)
            released |= release(b, &b->warps[i].paths[0]);
    return released;
}
