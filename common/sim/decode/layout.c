/* Gives values their places in a frame.
 *
 * PTX uses a new register for nearly every result. Most are dead within a few instructions, before
 * any other lanes can run; these share places, which keeps a warp in the processor's cache, and
 * are written whole. */

#include "base/alloc.h"
#include "sim/decode/decoder.h"

typedef struct {
    size_t stretch; // Of ops that run without a pause: the one in which it first appears.
    size_t last_use;
    bool is_seen, is_read, is_temporary, is_placed;
    uint32_t offset;
} lifetime;

typedef struct {
    function *function;
    const value *values;
    lifetime *lifetimes;
    uint32_t *spare[3]; // Places of dead temporaries: predicates, 4 bytes and 8 bytes wide.
    size_t spare_count[3];
    pool *scratch;
} layout;

static bool may_pause(const op *o)
{
    return o->kind == OP_CALL || o->kind == OP_BARRIER || o->kind == OP_CLUSTER_BARRIER ||
           o->kind == OP_COLLECTIVE;
}

static void note(lifetime *l, size_t stretch, size_t index, bool starts_life)
{
    l->is_temporary = l->is_seen ? l->is_temporary && l->stretch == stretch : starts_life;
    l->stretch = l->is_seen ? l->stretch : stretch;
    l->is_seen = true;
    l->last_use = index;
}

static void note_unset_inputs(const layout *l, const op *product)
{
    function *f = l->function;
    for (slot *in = product->matrix->in; in < product->matrix->in + product->in_count; in++)
        if (!l->lifetimes[in->offset].is_seen && !l->values[in->offset].is_constant)
            *POOL_PUSH(&f->module->memory, f->unset, f->unset_count) =
                (unset_input){in, product->site};
}

static void find_lifetimes(layout *l)
{
    size_t stretch = 0;
    for (size_t i = 0; i < l->function->op_count; i++) {
        const op *o = &l->function->ops[i];
        stretch += may_pause(o);
        if (o->is_guarded)
            note(&l->lifetimes[o->guard.offset], stretch, i, false);
        if (o->kind == OP_MATRIX && o->matrix->kind == MATRIX_MULTIPLY)
            note_unset_inputs(l, o);
        for (size_t k = 0; k < o->in_count; k++) {
            note(&l->lifetimes[op_inputs(o)[k].offset], stretch, i, false);
            l->lifetimes[op_inputs(o)[k].offset].is_read = true;
        }
        for (size_t k = 0; k < o->out_count; k++)
            note(&l->lifetimes[op_outputs(o)[k].offset], stretch, i,
                 !o->is_guarded && !may_pause(o) && !o->is_fixed);
        stretch += may_pause(o) || o->kind == OP_BRANCH;
    }
}

static uint32_t place_of(layout *l, uint32_t number)
{
    lifetime *life = &l->lifetimes[number];
    if (life->is_placed)
        return life->offset;
    const value *v = &l->values[number];
    function *f = l->function;
    size_t kind = v->width / 4;
    life->is_placed = true;
    if (life->is_temporary && l->spare_count[kind]) {
        life->offset = l->spare[kind][--l->spare_count[kind]];
    } else {
        life->offset = (uint32_t)f->register_bytes;
        f->register_bytes += v->width ? (size_t)v->width * WARP_SIZE : SLOT_ALIGNMENT;
    }
    if (v->is_constant)
        *POOL_PUSH(&f->module->memory, f->constants, f->constant_count) =
            (constant){{life->offset, v->width, v->width}, v->bits};
    return life->offset;
}

static void release_if_dead(layout *l, uint32_t number, size_t index)
{
    lifetime *life = &l->lifetimes[number];
    if (!life->is_temporary || life->last_use != index)
        return;
    size_t kind = l->values[number].width / 4;
    life->is_temporary = false; // The op may name it twice.
    *POOL_PUSH(l->scratch, l->spare[kind], l->spare_count[kind]) = life->offset;
}

static void place_operands(layout *l, size_t index)
{
    op *o = &l->function->ops[index];
    o->may_write_all = o->out_count && !o->is_guarded;
    bool drops_result = true;
    slot *named[1 + MATRIX_MAX_INPUTS + MATRIX_MAX_OUTPUTS];
    size_t count = 0;
    if (o->is_guarded)
        named[count++] = &o->guard;
    for (size_t k = 0; k < o->in_count; k++)
        named[count++] = &op_inputs(o)[k];
    for (size_t k = 0; k < o->out_count; k++) {
        named[count++] = &op_outputs(o)[k];
        o->may_write_all &= l->lifetimes[op_outputs(o)[k].offset].is_temporary;
        drops_result &= !l->lifetimes[op_outputs(o)[k].offset].is_read;
    }
    if (o->kind == OP_ATOMIC)
        o->memory.drops_result = drops_result;
    uint32_t numbers[COUNT_OF(named)];
    for (size_t k = 0; k < count; k++) {
        numbers[k] = named[k]->offset;
        named[k]->offset = place_of(l, numbers[k]);
    }
    for (size_t k = 0; k < count; k++)
        release_if_dead(l, numbers[k], index);
}

void lay_out_frame(decoder *d)
{
    layout l = {.function = d->function, .values = d->values, .scratch = &d->scratch};
    l.lifetimes = pool_zeroed(&d->scratch, d->value_count, sizeof *l.lifetimes);
    find_lifetimes(&l);
    for (uint32_t i = 0; i < d->value_count; i++)
        if (l.lifetimes[i].is_seen && !l.lifetimes[i].is_temporary && !d->values[i].is_constant &&
            !d->values[i].is_fixed)
            place_of(&l, i);
    d->function->variable_bytes = d->function->register_bytes;
    for (size_t i = 0; i < d->function->op_count; i++)
        place_operands(&l, i);
}
