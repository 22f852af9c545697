/* The special registers: a thread's position, and the clock. */
#include "sim/exec/executor.h"
#include "sim/exec/steps.h"

static uint64_t uniform_value(const warp *w, const frame *f, special_register which,
                              lane_mask active)
{
    launch *l = w->block->launch;
    if (which < SPECIAL_BLOCK)
        return l->request.block[which - SPECIAL_BLOCK_SIZE];
    if (which < SPECIAL_GRID_SIZE)
        return w->block->index[which - SPECIAL_BLOCK];
    if (which < SPECIAL_CLUSTER)
        return l->request.grid[which - SPECIAL_GRID_SIZE];
    unsigned axis = which % 3;
    if (which < SPECIAL_CLUSTER_COUNT)
        return w->block->index[axis] / l->cluster[axis];
    if (which < SPECIAL_IN_CLUSTER)
        return l->request.grid[axis] / l->cluster[axis];
    if (which < SPECIAL_CLUSTER_SIZE)
        return w->block->index[axis] % l->cluster[axis];
    if (which < SPECIAL_LANE)
        return l->cluster[axis];
    switch (which) {
    case SPECIAL_ACTIVE_LANES:
        return active;
    case SPECIAL_WARP:
        return w->index;
    case SPECIAL_SM:
        return w->block->position % CARD_SM_COUNT;
    case SPECIAL_SM_COUNT:
        return CARD_SM_COUNT;
    case SPECIAL_CLOCK:
        launch_abandon(l);       // It counts the blocks before.
        return 32 * l->executed; // Time is predicted only at the end: this just has to advance.
    case SPECIAL_DYNAMIC_SHARED_BYTES:
        return l->request.dynamic_bytes;
    case SPECIAL_CLUSTER_RANK:
        return w->block->rank;
    case SPECIAL_CLUSTER_BLOCKS:
        return l->cluster_size;
    case SPECIAL_HAS_CLUSTERS:
        return l->request.cluster[0] != 0;
    case SPECIAL_GRID_BARRIER_HIGH:
    case SPECIAL_GRID_BARRIER_LOW:
        l->has_missed_grid_barrier = !l->grid_barrier;
        return l->grid_barrier
                   ? l->grid_barrier->address >> (which == SPECIAL_GRID_BARRIER_HIGH ? 32 : 0)
                   : 0;
    default:
        return LOCAL_BASE + ((uint64_t)f->depth << LOCAL_DEPTH_SHIFT);
    }
}

static uint32_t lane_value(const warp *w, special_register which, unsigned lane)
{
    lane_mask below = lane_bit[lane] - 1;
    switch (which) {
    case SPECIAL_LANE:
        return lane;
    case SPECIAL_LANES_EQUAL:
        return lane_bit[lane];
    case SPECIAL_LANES_BELOW:
        return below;
    case SPECIAL_LANES_UP_TO:
        return below | lane_bit[lane];
    case SPECIAL_LANES_ABOVE:
        return ~(below | lane_bit[lane]);
    case SPECIAL_LANES_FROM:
        return ~below;
    default:
        return w->block->launch->thread_index[which - SPECIAL_THREAD][warp_thread(w, lane)];
    }
}

void special_run(const warp *w, const frame *f, const op *o, lane_mask active, lanes *out)
{
    special_register which = o->special;
    unsigned width = o->out[0].width;
    if (which < SPECIAL_BLOCK_SIZE || (which >= SPECIAL_LANE && which <= SPECIAL_LANES_FROM)) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            lane_set(out, width, lane, lane_value(w, which, lane));
    } else {
        lanes_fill(out, width, uniform_value(w, f, which, active));
    }
}

/* These two have the axis in place of an input. */
static STEP(read_thread_index)
{
    const uint32_t *from = &by->launch->thread_index[s->in[0]][warp_thread(by->warp, 0)];
    lanes *out = OPERAND(out);
    FOR_ALL_LANES (lane)
        out->u32[lane] = from[lane];
    GO_ON;
}

static STEP(read_block_index)
{
    lanes_fill(OPERAND(out), sizeof(uint32_t), by->warp->block->index[s->in[0]]);
    GO_ON;
}

step_function *special_step_for(const op *o)
{
    special_register first = o->special - o->special % 3;
    if (o->out[0].width != sizeof(uint32_t))
        return NULL;
    return first == SPECIAL_THREAD  ? read_thread_index
           : first == SPECIAL_BLOCK ? read_block_index
                                    : NULL;
}
