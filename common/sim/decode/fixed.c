/* Finds the values that are the same throughout a launch: see op::is_fixed. */
#include <fenv.h>

#include "sim/decode/decoder.h"

static bool gives_fixed_value(const value *values, const op *o)
{
    if (o->is_guarded)
        return false;
    if (o->kind == OP_SPECIAL)
        return (o->special >= SPECIAL_BLOCK_SIZE && o->special < SPECIAL_BLOCK) ||
               (o->special >= SPECIAL_GRID_SIZE && o->special < SPECIAL_CLUSTER);
    if (o->kind != OP_COMPUTE)
        return o->kind == OP_ARGUMENT;
    for (size_t i = 0; i < o->in_count; i++)
        if (!values[o->in[i].offset].is_constant && !values[o->in[i].offset].is_fixed)
            return false;
    return !o->compute.hazard && o->compute.rounding == FE_TONEAREST;
}

void find_fixed_values(decoder *d)
{
    function *f = d->function;
    uint32_t *writers = pool_zeroed(&d->scratch, d->value_count, sizeof *writers);
    for (const op *o = f->ops; o < f->ops + f->op_count; o++)
        for (size_t i = 0; i < o->out_count; i++)
            writers[op_outputs(o)[i].offset]++;
    for (op *o = f->ops; o < f->ops + f->op_count; o++)
        if (gives_fixed_value(d->values, o) && writers[o->out[0].offset] == 1) {
            o->is_fixed = d->values[o->out[0].offset].is_fixed = true;
            *POOL_PUSH(&f->module->memory, f->fixed_ops, f->fixed_count) = o;
        }
}
