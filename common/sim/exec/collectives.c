/* What the lanes of a warp do together. Each waits until the living lanes that it names come. */
#include "sim/exec/executor.h"

static lane_mask named_by(const path *p)
{
    const lanes *members = frame_slot(p->frame, p->next->in[0]);
    lane_mask named = 0;
    FOR_ALL_LANES (lane)
        named |= p->active & lane_bit[lane] ? members->u32[lane] : 0;
    return named;
}

static uint64_t input(const exchange *x, size_t index, unsigned lane)
{
    const path *p = x->paths[lane];
    return frame_get(p->frame, p->next->in[index], lane);
}

/* The limits pack the last lane to read from, and the bits that stay as the reader's own. Returns
 * -1 if the source is out of range. */
static inline int source_of(collective_mode mode, int own, uint32_t distance, uint32_t limits)
{
    int step = (int)(distance & 31), segment = (int)(limits >> 8 & 31);
    int bound = (own & segment) | ((int)(limits & 31) & ~segment);
    int source = mode == COLLECTIVE_SHUFFLE_UP     ? own - step
                 : mode == COLLECTIVE_SHUFFLE_DOWN ? own + step
                 : mode == COLLECTIVE_SHUFFLE_XOR  ? own ^ step
                                                   : (own & segment) | (step & ~segment);
    return (mode == COLLECTIVE_SHUFFLE_UP ? source >= bound : source <= bound) ? source : -1;
}

static bool find_source(exchange *x, unsigned lane)
{
    int source =
        source_of(x->mode, (int)lane, (uint32_t)input(x, 2, lane), (uint32_t)input(x, 3, lane));
    x->source[lane] = (uint8_t)(source < 0 ? (int)lane : source);
    return source >= 0;
}

static lane_mask lanes_holding(const exchange *x, const uint64_t *values, uint64_t wanted)
{
    lane_mask holding = 0;
    FOR_ALL_LANES (lane)
        holding |= values[lane] == wanted ? lane_bit[lane] : 0;
    return holding & x->active;
}

static uint32_t combine(collective_mode mode, uint32_t a, uint32_t b)
{
    bool is_less = mode >= COLLECTIVE_MIN_SIGNED ? (int32_t)a < (int32_t)b : a < b;
    switch (mode) {
    case COLLECTIVE_ADD:
        return a + b;
    case COLLECTIVE_AND:
        return a & b;
    case COLLECTIVE_OR:
        return a | b;
    case COLLECTIVE_XOR:
        return a ^ b;
    case COLLECTIVE_MIN_UNSIGNED:
    case COLLECTIVE_MIN_SIGNED:
        return is_less ? a : b;
    default:
        return is_less ? b : a;
    }
}

/* Leaves each lane with the total of its group, which has only itself to read. */
static void reduce(exchange *x, uint64_t *values)
{
    for (lane_mask left = x->active; left;) {
        lane_mask group = x->members[lane_first(left)];
        uint32_t total = (uint32_t)values[lane_first(group)];
        FOR_EACH_LANE (lane, group & (group - 1))
            total = combine(x->mode, total, (uint32_t)values[lane]);
        FOR_EACH_LANE (lane, group) {
            values[lane] = total;
            x->source[lane] = (uint8_t)lane;
        }
        left &= ~group;
    }
}

static uint64_t result_for(const exchange *x, const uint64_t *values, lane_mask votes,
                           unsigned lane)
{
    lane_mask members = x->members[lane];
    votes &= members;
    switch (x->mode) {
    case COLLECTIVE_VOTE_ALL:
        return votes == members;
    case COLLECTIVE_VOTE_ANY:
        return votes != 0;
    case COLLECTIVE_VOTE_UNIFORM:
        return votes == 0 || votes == members;
    case COLLECTIVE_VOTE_BALLOT:
        return votes;
    case COLLECTIVE_MATCH_ANY:
        return lanes_holding(x, values, values[lane]) & members;
    case COLLECTIVE_MATCH_ALL:
        return members & ~lanes_holding(x, values, values[lane]) ? 0 : members;
    case COLLECTIVE_ELECT:
        return lane_first(members);
    default:
        return values[x->source[lane]];
    }
}

static void check_masks_agree(const exchange *x)
{
    for (lane_mask left = x->active; left; left &= ~x->members[lane_first(left)]) {
        unsigned first = lane_first(left);
        lane_mask own = x->members[first];
        FOR_EACH_LANE (lane, own) {
            if (x->members[lane] == own)
                continue;
            const path *p = x->paths[first];
            raise_fault((fault){FAULT_UNEQUAL_MASKS, x->warp, p->frame, p->next, first,
                                input(x, 0, lane) << 32 | (lane_mask)input(x, 0, first),
                                .other = x->paths[lane]->next},
                        OUTCOME_COMPLETE);
            return;
        }
    }
}

static void run_exchange(exchange *x)
{
    bool is_shuffle = x->mode <= COLLECTIVE_SHUFFLE_INDEX;
    uint64_t values[WARP_SIZE] = {0};
    lane_mask in_range = 0, left_out = 0;
    FOR_EACH_LANE (lane, x->active) {
        const path *p = x->paths[lane];
        lane_mask members = (lane_mask)input(x, 0, lane);
        if (!(members & lane_bit[lane]))
            raise_fault(
                (fault){FAULT_OUTSIDE_MASK, x->warp, p->frame, p->next, lane, .address = members},
                OUTCOME_COMPLETE);
        left_out |= ~members & lane_bit[lane];
        x->members[lane] = (members & x->active) | lane_bit[lane];
        values[lane] = x->mode == COLLECTIVE_SYNC ? 0 : input(x, 1, lane);
        in_range |= is_shuffle && find_source(x, lane) ? lane_bit[lane] : 0;
    }
    if (!left_out)
        check_masks_agree(x);
    NOTIFY(observers_of(x->warp), exchange, x);
    if (collective_reduces(x->mode))
        reduce(x, values);
    lane_mask votes = lanes_holding(x, values, 1);
    FOR_EACH_LANE (lane, x->mode == COLLECTIVE_SYNC ? 0 : x->active) {
        const frame *f = x->paths[lane]->frame;
        const op *o = x->paths[lane]->next;
        uint64_t result = result_for(x, values, votes, lane);
        lane_set(frame_slot(f, o->out[0]), o->out[0].width, lane, result);
        if (o->out_count == 2)
            lane_set(frame_slot(f, o->out[1]), 0, lane,
                     is_shuffle                    ? in_range & lane_bit[lane]
                     : x->mode == COLLECTIVE_ELECT ? result == lane
                                                   : result);
    }
}

/* The commonest case: all 32 lanes are at one shuffle, and each names them all. */
static bool shuffle_together(warp *w, path *p)
{
    const op *o = p->next;
    const frame *f = p->frame;
    if (p->active != ALL_LANES || o->collective > COLLECTIVE_SHUFFLE_INDEX || o->out[0].width != 4)
        return false;
    const lanes *masks = frame_slot(f, o->in[0]), *values = frame_slot(f, o->in[1]);
    const lanes *steps = frame_slot(f, o->in[2]), *limits = frame_slot(f, o->in[3]);
    lane_mask named = ALL_LANES, in_range = 0;
    FOR_ALL_LANES (lane)
        named &= masks->u32[lane];
    if (named != ALL_LANES)
        return false;
    exchange x;
    x.warp = w;
    x.mode = o->collective;
    x.active = ALL_LANES;
    lanes sources, results;
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        int source = source_of(o->collective, lane, steps->u32[lane], limits->u32[lane]);
        in_range |= source < 0 ? 0 : lane_bit[lane];
        sources.u32[lane] = (uint32_t)(source < 0 ? lane : source);
    }
    FOR_ALL_LANES (lane) {
        x.paths[lane] = p;
        x.members[lane] = ALL_LANES;
        x.source[lane] = (uint8_t)sources.u32[lane];
    }
    NOTIFY(observers_of(w), exchange, &x);
    FOR_ALL_LANES (lane)
        results.u32[lane] = values->u32[sources.u32[lane]];
    lanes_blend(frame_slot(f, o->out[0]), &results, sizeof(uint32_t), ALL_LANES);
    if (o->out_count == 2)
        frame_slot(f, o->out[1])->mask = in_range;
    path_advance(p);
    return true;
}

static void complete(warp *w, collective_mode mode, lane_mask active)
{
    exchange x; // Not cleared: only the active lanes' entries are read.
    x.warp = w;
    x.mode = mode;
    x.active = active;
    for (const path *p = w->paths; p < w->paths + w->path_count; p++)
        FOR_EACH_LANE (lane, p->active & active)
            x.paths[lane] = p;
    run_exchange(&x);
    for (path *p = w->paths; p < w->paths + w->path_count; p++)
        if (p->active & active)
            path_advance(p);
}

/* Lanes at another op that give another mask are not there for this one. They may come later. */
static bool names_strangers(const warp *w, const path *p, const path *other)
{
    const lanes *ours = frame_slot(p->frame, p->next->in[0]);
    const lanes *theirs = frame_slot(other->frame, other->next->in[0]);
    FOR_EACH_LANE (lane, p->active)
        FOR_EACH_LANE (named, ours->u32[lane] & other->active)
            if ((ours->u32[lane] ^ theirs->u32[named]) & w->alive)
                return true;
    return false;
}

/* Returns the largest set of lanes that wait at this kind of op and name only each other. */
static lane_mask closed_set(const warp *w, collective_mode mode)
{
    const path *end = w->paths + w->path_count;
    lane_mask set = 0, before;
    for (const path *p = w->paths; p < end; p++)
        set |= p->state == PATH_AT_COLLECTIVE && p->next->collective == mode ? p->active : 0;
    for (const path *p = w->paths; p < end; p++)
        for (const path *other = w->paths; other < end && p->active & set; other++)
            if (other != p && other->state == PATH_AT_COLLECTIVE && names_strangers(w, p, other))
                set &= ~p->active;
    do {
        before = set;
        for (const path *p = w->paths; p < end; p++)
            if (p->active & set && named_by(p) & w->alive & ~set)
                set &= ~p->active;
    } while (set != before);
    return set;
}

bool collectives_complete(warp *w)
{
    if (w->path_count == 1 && shuffle_together(w, w->paths))
        return true;
    for (const path *p = w->paths; p < w->paths + w->path_count; p++) {
        lane_mask set = p->state == PATH_AT_COLLECTIVE ? closed_set(w, p->next->collective) : 0;
        if (set) {
            complete(w, p->next->collective, set);
            return true;
        }
    }
    return false;
}

void collectives_force(warp *w)
{
    const path *p = w->paths, *other = w->paths;
    while (p->state != PATH_AT_COLLECTIVE)
        p++;
    lane_mask absent = named_by(p) & w->alive & ~p->active;
    while (!(other->active & absent) && other + 1 < w->paths + w->path_count)
        other++;
    raise_fault((fault){FAULT_ABSENT_MEMBERS, w, p->frame, p->next, lane_first(p->active), absent,
                        .other = other->next},
                OUTCOME_COMPLETE);
    complete(w, p->next->collective, p->active);
}
