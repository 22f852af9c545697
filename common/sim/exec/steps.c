#include "sim/exec/steps.h"

#include <fenv.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "sim/opcodes/finite.h"

/* Without optimisation a step calls the next, and does not jump to it. */
enum { LONGEST_CHAIN = 256 };

typedef struct {
    function *function;
    bool is_whole; // All the lanes of the call are together.
    op_step *steps;
    size_t count;
    const op *kept[KEPT_ACCESSES]; // Those whose addresses are still in their registers.
    size_t kept_count;
} builder;

#define BLEND(name, width)                                            \
    static STEP(name)                                                 \
    {                                                                 \
        lanes_blend(OPERAND(out), OPERAND(in[0]), width, by->active); \
        GO_ON;                                                        \
    }
// clang-format off
BLEND(blend_predicate, 0)
BLEND(blend_32, 4)
BLEND(blend_64, 8)
// clang-format on

static STEP(stop_unless_finite)
{
    if (!lanes_are_surely_finite(OPERAND(out), (ptx_type)s->in[0]))
        return s;
    GO_ON;
}

static void add(builder *b, const op *o, op_step s)
{
    s.op = o;
    *ARRAY_PUSH(b->steps, b->count) = s;
}

/* The inputs must outlast a stop for the result, as the op is then run again. */
static void add_result(builder *b, const op *o, op_step made)
{
    bool is_tested = o->kind == OP_COMPUTE && o->compute.hazard;
    step_function *joined = is_tested ? finite_step_for(o->compute.name, o->compute.from) : NULL;
    is_tested &= !joined;
    bool is_direct = (b->is_whole || o->may_write_all) && !(is_tested && o->compute.is_in_place);
    made.run = joined ? joined : made.run;
    made.out = is_direct ? o->out[0].offset : spare_register(b->function);
    add(b, o, made);
    if (is_tested)
        add(b, o, (op_step){stop_unless_finite, made.out, .in = {o->compute.to}});
    unsigned width = o->out[0].width;
    if (!is_direct)
        add(b, o,
            (op_step){width == 8 ? blend_64
                      : width    ? blend_32
                                 : blend_predicate,
                      o->out[0].offset, .in = {made.out}});
}

static bool has_same_layout(const op *earlier, const op *o)
{
    return earlier && earlier->in[0].offset == o->in[0].offset &&
           access_bytes(earlier) == access_bytes(o) &&
           (o->memory.offset - earlier->memory.offset) % access_bytes(o) == 0;
}

static void add_access(builder *b, const op *o)
{
    uint32_t kept = 0;
    while (kept < KEPT_ACCESSES && !has_same_layout(b->kept[kept], o))
        kept++;
    op_step made = {.run = access_step_for(o)};
    made.in[ACCESS_DISTANCE] = kept < KEPT_ACCESSES ? (uint32_t)(o - b->kept[kept]) : 0;
    made.in[ACCESS_KEPT] = kept < KEPT_ACCESSES ? kept : b->kept_count++ % KEPT_ACCESSES;
    b->kept[made.in[ACCESS_KEPT]] = o;
    add(b, o, made);
}

static void forget_addresses(builder *b, const op *o)
{
    for (size_t i = 0; i < KEPT_ACCESSES; i++) {
        bool is_lost = o->kind >= OP_BRANCH;
        for (size_t k = 0; k < o->out_count && b->kept[i]; k++)
            is_lost |= op_outputs(o)[k].offset == b->kept[i]->in[0].offset;
        b->kept[i] = is_lost ? NULL : b->kept[i];
    }
}

static bool only_joins(const function *f, const op *o)
{
    return o->kind == OP_BRANCH && !o->weight && &f->ops[o->branch.target] == o + 1 &&
           !o->branch.loops_back;
}

/* Returns false if the op needs care. */
static bool add_op(builder *b, const op *o)
{
    if (o->is_guarded)
        return false;
    if (o->is_fixed || (b->is_whole && only_joins(b->function, o)))
        return true;
    if (o->kind == OP_COMPUTE && o->compute.rounding == FE_TONEAREST &&
        o->compute.hazard <= HAZARD_NOT_FINITE)
        add_result(b, o, step_of_opcode(o, 0));
    else if (o->kind == OP_SPECIAL && special_step_for(o))
        add_result(b, o, (op_step){special_step_for(o), .in = {o->special % 3}});
    else if (o->kind >= OP_LOAD && o->kind <= OP_ATOMIC && !o->memory.is_in_frame)
        add_access(b, o);
    else
        return false;
    return true;
}

static void build(function *f, bool is_whole)
{
    builder b = {.function = f, .is_whole = is_whole};
    size_t length = 0, *firsts = alloc_zeroed(f->op_count, sizeof *firsts);
    for (const op *o = f->ops; o < f->ops + f->op_count; o++) {
        firsts[o - f->ops] = b.count;
        if (++length == LONGEST_CHAIN || !add_op(&b, o)) {
            add(&b, o, (op_step){.run = step_stop});
            firsts[o - f->ops] = SIZE_MAX;
            length = 0;
        }
        forget_addresses(&b, o);
    }
    const op_step *steps = pool_keep(&f->module->memory, b.steps);
    for (size_t i = 0; i < f->op_count; i++)
        f->ops[i].steps[is_whole] = firsts[i] < b.count ? &steps[firsts[i]] : NULL;
    free(firsts);
}

void steps_prepare(function *f)
{
    if (f->has_steps)
        return;
    build(f, false);
    build(f, true);
    f->has_steps = true;
}
