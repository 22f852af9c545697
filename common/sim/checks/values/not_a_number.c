/* Finds the line that made the first NaN or infinity to reach global memory.
 *
 * Many are made and thrown away, by the compiler and by maths functions too, so each is followed
 * through registers. One that was a constant or an input has no mark, and passes in silence. */
#include <stdlib.h>
#include <string.h>

#include "sim/checks/checks.h"
#include "sim/checks/origins.h"
#include "sim/checks/values/register_marks.h"
#include "sim/opcodes/finite.h"

typedef struct {
    const site *site;
    const char *cause; // A literal.
    bool is_nan;
} birth;

typedef struct {
    birth births[MARK_COMPUTED]; // By mark, from 1.
    uint8_t birth_count;
    /* Marks are not kept in shared or local memory. This one went there last, and stands for any
     * value of the block's that has none. */
    uint8_t stray;
    uint8_t carried[WARP_SIZE]; // From the inputs of the op that is running.
    bool is_done;
    side_table frames; // Of frame_marks.
} nans;

static frame_marks *marks_in(nans *n, frame *f)
{
    frame_marks *m = side_get(&n->frames, f->number, sizeof *m);
    m->frame = f;
    return m;
}

static void begin_frame(void *state, frame *f)
{
    nans *n = state;
    frame_marks *m = side_find(&n->frames, f->number);
    if (m)
        m->has_any = false;
    f->is_traced |= n->stray != 0;
}

static void begin_block(void *state, UNUSED const block *b)
{
    ((nans *)state)->stray = 0;
}

static void release_marks(void *entry)
{
    free(((frame_marks *)entry)->bytes);
    free(entry);
}

static void end_launch(void *state, UNUSED const launch *l)
{
    nans *n = state;
    side_clear(&n->frames, release_marks);
    n->birth_count = 0;
}

static uint8_t mark_of(nans *n, birth b)
{
    for (uint8_t mark = n->birth_count; mark > 0; mark--)
        if (n->births[mark].site == b.site && n->births[mark].cause == b.cause &&
            n->births[mark].is_nan == b.is_nan)
            return mark;
    if (n->birth_count + 1 == MARK_COMPUTED)
        return 0;
    n->births[++n->birth_count] = b;
    return n->birth_count;
}

static bool is_named(const op *o, const char *start)
{
    return text_starts_with(o->compute.name, start);
}

static const char *cause_of(const odd_result *r, unsigned lane, bool is_nan, bool has_infinity)
{
    const op *o = r->op;
    bool has_zero =
        !float_magnitude(frame_get(r->frame, o->in[o->in_count - 1], lane), o->compute.from);
    bool divides = is_named(o, "div") || is_named(o, "rcp") || is_named(o, "rsqrt");
    if (o->compute.is_in_maths && (has_infinity || o->compute.flow == FLOW_BITS))
        return "A maths function, such as logf or powf, was given an argument outside its range.";
    if (divides && has_zero)
        return is_nan ? "It divided zero by zero. Test the divisor first."
                      : "It divided by zero. Test the divisor first.";
    if (is_named(o, "sqrt") || is_named(o, "rsqrt"))
        return "It needed the square root of a negative number. Rounding can take a value just out "
               "of range: clamp it first.";
    if (is_named(o, "lg2"))
        return "It took the logarithm of a number that is not positive.";
    return has_infinity ? "It computed with an infinity, as in inf - inf or 0 * inf."
                        : "The result is too large for its type.";
}

/* A function of the maths library that was not inlined has no lines. */
static const site *site_of(const odd_result *r)
{
    const site *s = r->op->site;
    for (const frame *f = r->frame; !s->at.file && f->caller; f = f->caller)
        s = f->call->site;
    return s;
}

static bool is_constant(const function *f, slot s)
{
    for (size_t i = 0; i < f->constant_count; i++)
        if (f->constants[i].at.offset == s.offset)
            return true;
    return false;
}

/* What the inputs hold, leaving out the constants that a maths function answers with. */
static void find_odd_inputs(const odd_result *r, lane_mask *not_finite, lane_mask *not_numbers)
{
    const op *o = r->op;
    uint64_t infinity = float_infinity(o->compute.from);
    for (size_t i = 0; i < o->in_count && o->in[i].width; i++) {
        const lanes *in = frame_slot(r->frame, o->in[i]);
        lane_mask odd = lanes_at_least(in, o->compute.from, infinity);
        if (!odd || (o->compute.is_in_maths && is_constant(r->frame->function, o->in[i])))
            continue;
        *not_finite |= odd;
        *not_numbers |= lanes_at_least(in, o->compute.from, infinity + 1);
    }
}

static uint8_t mark_for(nans *n, const odd_result *r, unsigned lane, bool is_nan, bool has_infinity)
{
    birth b = {site_of(r), .is_nan = is_nan};
    uint8_t earlier = marks_in(n, r->frame)->has_any ? n->carried[lane] : 0;
    earlier = earlier || !has_infinity ? earlier : n->stray;
    if (earlier && n->births[earlier].site != b.site)
        return earlier;
    b.cause = earlier ? n->births[earlier].cause : cause_of(r, lane, is_nan, has_infinity);
    return mark_of(n, b);
}

static void mark_result(void *state, const odd_result *r)
{
    nans *n = state;
    const op *o = r->op;
    if (o->compute.hazard != HAZARD_NOT_FINITE || n->is_done)
        return;
    frame_marks *m = marks_in(n, r->frame);
    lane_mask odd_inputs = 0, nan_inputs = 0, carrying = 0;
    find_odd_inputs(r, &odd_inputs, &nan_inputs);
    lane_mask are_nan = lanes_at_least(r->result, o->compute.to, float_infinity(o->compute.to) + 1);
    FOR_EACH_LANE (lane, m->has_any ? r->active : 0)
        carrying |= n->carried[lane] ? lane_bit[lane] : 0;
    if (!m->has_any)
        memset(n->carried, 0, sizeof n->carried);
    FOR_EACH_LANE (lane, r->active & (carrying | ~odd_inputs | (are_nan & ~nan_inputs)))
        marks_fill(m, o->out[0], lane,
                   mark_for(n, r, lane, are_nan >> lane & 1, odd_inputs >> lane & 1));
}

static void report(nans *n, const birth *b, const warp *w, const op *o, unsigned lane)
{
    const launch *l = w->block->launch;
    if (launch_abandon(l))
        return;
    // After a mistake it is likely to be no more than a consequence.
    n->is_done = true;
    if (findings_count() || findings_exist(KIND_NOT_A_NUMBER, 0))
        return;
    place at = place_of_site(l, b->site), stored = place_of_site(l, o->site);
    finding *f = finding_open(KIND_NOT_A_NUMBER, at);
    finding_say(f, "this line made the first %s that reached memory",
                b->is_nan ? "NaN" : "infinity");
    finding_note(f, "%s", b->cause);
    finding_note(f, "It was stored by %s at %s.", describe_lane(w, o, lane).words,
                 place_equal(stored, at) ? "this line" : place_name(stored));
    note_launch(f, l);
}

/* Floats are also moved as plain bits, and halves two to a word. */
static bool holds_odd_value(uint64_t bits, const memory_details *m)
{
    if (m->type & (TYPE_F32 | TYPE_F64))
        return !float_is_finite(bits, m->type);
    for (unsigned shift = 0; shift + 16 <= 8U * m->element_bytes; shift += 16)
        if (!float_is_finite(bits >> shift, TYPE_F16) || !float_is_finite(bits >> shift, TYPE_BF16))
            return true;
    return false;
}

static void let_stray(nans *n, const launch *l, uint8_t mark)
{
    for (size_t i = 0; i < l->frame_count && !n->stray; i++)
        l->frames[i]->is_traced = true;
    n->stray = mark;
}

static bool goes_to_global(const warp *w, const frame *f, const op *o, unsigned lane)
{
    if (o->memory.is_in_frame || o->memory.space > SPACE_GLOBAL)
        return false;
    return window_at(w, f, frame_get(f, o->in[0], lane) + o->memory.offset).space == SPACE_GLOBAL;
}

static void follow_store(nans *n, const warp *w, const frame_marks *m, const op *o, slot stored,
                         lane_mask active)
{
    bool may_be_stray = n->stray && o->memory.type & (TYPE_F32 | TYPE_F64);
    FOR_EACH_LANE (lane, may_be_stray || marks_of(m, stored, 0) ? active : 0) {
        uint64_t bits = frame_get(m->frame, stored, lane);
        if (n->is_done || !holds_odd_value(bits, &o->memory))
            continue;
        uint8_t mark = marks_summary(m, stored, lane) % MARK_COMPUTED;
        if (!mark && may_be_stray &&
            (!n->births[n->stray].is_nan || float_is_nan(bits, o->memory.type)))
            mark = n->stray;
        if (mark && goes_to_global(w, m->frame, o, lane))
            report(n, &n->births[mark], w, o, lane);
        else if (mark)
            let_stray(n, w->block->launch, mark);
    }
}

static void carry_inputs(nans *n, const frame_marks *m, const op *o, lane_mask active)
{
    memset(n->carried, 0, sizeof n->carried);
    for (size_t i = o->in_count; i-- > 0;)
        FOR_EACH_LANE (lane, marks_of(m, o->in[i], 0) ? active : 0) {
            uint8_t mark = marks_summary(m, o->in[i], lane) % MARK_COMPUTED;
            n->carried[lane] = mark ? mark : n->carried[lane];
        }
}

static void trace(void *state, warp *w, frame *f, const op *o, lane_mask active)
{
    nans *n = state;
    if (!n->birth_count || n->is_done)
        return;
    frame_marks *m = marks_in(n, f);
    active = frame_guarded(f, o, active);
    for (size_t i = 1; (o->kind == OP_STORE || o->kind == OP_ATOMIC) && i < o->in_count; i++)
        follow_store(n, w, m, o, o->in[i], active);
    if (!m->has_any || o->kind == OP_COLLECTIVE)
        return;
    if (o->kind == OP_COMPUTE && o->compute.hazard == HAZARD_NOT_FINITE)
        carry_inputs(n, m, o, active); // For mark_result(), if the result is no number either.
    if (o->kind == OP_COMPUTE && !o->compute.hazard && o->compute.flow == FLOW_BITS &&
        o->out[0].width)
        marks_propagate(m, o, active);
    else
        marks_clear_outputs(m, o, active);
}

static void follow_exchange(void *state, const exchange *x)
{
    nans *n = state;
    if (!n->birth_count || n->is_done)
        return;
    uint8_t marks[WARP_SIZE] = {0};
    FOR_EACH_LANE (lane, x->mode <= COLLECTIVE_SHUFFLE_INDEX ? x->active : 0) {
        unsigned source = x->source[lane];
        const path *p = x->members[lane] & lane_bit[source] ? x->paths[source] : NULL;
        marks[lane] = p ? marks_summary(marks_in(n, p->frame), p->next->in[1], source) : 0;
    }
    FOR_EACH_LANE (lane, x->active) {
        const path *p = x->paths[lane];
        if (p->next->out_count)
            marks_fill(marks_in(n, p->frame), p->next->out[0], lane, marks[lane]);
    }
}

static void split(void *part, void *whole)
{
    ((nans *)part)->is_done = ((const nans *)whole)->is_done;
}

const observer nan_check = {
    .launch_end = end_launch,
    .block_begin = begin_block,
    .frame_begin = begin_frame,
    .traced_op = trace,
    .odd_result = mark_result,
    .exchange = follow_exchange,
    .state_bytes = sizeof(nans),
    .part = &nan_check,
    .split = split,
};
