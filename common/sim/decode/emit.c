/* Makes values and appends ops. */
#include <fenv.h>

#include "base/alloc.h"
#include "sim/decode/decoder.h"

static slot slot_of(uint32_t number, ptx_type type)
{
    unsigned bytes = ptx_type_bytes(type);
    return (slot){number, (uint8_t)(bytes > 4 ? 8 : bytes ? 4 : 0), (uint8_t)bytes};
}

slot new_value(decoder *d, ptx_type type)
{
    d->failed |= type == TYPE_NONE || type == TYPE_B128;
    slot made = slot_of((uint32_t)d->value_count, type);
    POOL_PUSH(&d->scratch, d->values, d->value_count)->width = made.width;
    return made;
}

slot constant_value(decoder *d, ptx_type type, uint64_t bits)
{
    uint8_t width = slot_of(0, type).width;
    uint32_t *recent = &d->recent_constants[((bits + width) * 0x9e3779b97f4a7c15) >> 54];
    if (!*recent || d->values[*recent].bits != bits || d->values[*recent].width != width) {
        *recent = new_value(d, type).offset;
        d->values[*recent].is_constant = true;
        d->values[*recent].bits = bits;
    }
    return slot_of(*recent, type);
}

static op *latest(decoder *d)
{
    return &d->function->ops[d->function->op_count - 1];
}

static void guard(decoder *d, op *guarded)
{
    ptx_term condition = d->instruction->guard;
    if (d->condition.offset) {
        guarded->is_guarded = true;
        guarded->guard = d->condition;
        return;
    }
    if (condition.kind == TERM_NONE)
        return;
    guarded->is_guarded = true;
    guarded->guard_is_negated = condition.negated;
    condition.negated = false; // So that reading it appends nothing.
    guarded->guard = read_term(d, &condition, TYPE_PRED);
}

void only_where(decoder *d, slot condition)
{
    if (condition.offset && d->instruction->guard.kind != TERM_NONE)
        condition = COMPUTE(d, "and", TYPE_PRED, condition,
                            read_term(d, &d->instruction->guard, TYPE_PRED));
    d->condition = condition;
}

op *add_op(decoder *d, op_kind kind)
{
    op *added = ARRAY_PUSH(d->function->ops, d->function->op_count);
    added->kind = (uint8_t)kind;
    added->site = d->site;
    added->instruction = d->instruction_number;
    // Computing an intermediate result harms no lane; write_slot() guards the final one.
    if (kind != OP_COMPUTE)
        guard(d, added);
    return added;
}

void add_input(decoder *d, slot input)
{
    op *to = latest(d);
    d->failed |= !input.offset;
    d->values[input.offset].producer = 0;
    op_inputs(to)[to->in_count++] = input;
}

slot add_output(decoder *d, ptx_type type)
{
    slot output = new_value(d, type);
    d->values[output.offset].producer = d->function->op_count;
    op *to = latest(d);
    return op_outputs(to)[to->out_count++] = output;
}

slot read_special(decoder *d, special_register which, ptx_type type)
{
    add_op(d, OP_SPECIAL)->special = which;
    return add_output(d, type);
}

ptx_type opcode_operand_type(const opcode *row, ptx_type type, size_t index)
{
    static const ptx_type types[] = {
        ['p'] = TYPE_PRED, ['1'] = TYPE_B8, ['2'] = TYPE_B16, ['4'] = TYPE_B32, ['8'] = TYPE_B64};
    return row->operands[index] == 't' ? type : types[(int)row->operands[index]];
}

slot compute_all(decoder *d, const char *name, ptx_type type, const slot in[OPCODE_MAX_INPUTS])
{
    const opcode *row = opcode_find(name, type);
    if (!row) {
        d->failed = true;
        return NO_SLOT;
    }
    add_op(d, OP_COMPUTE)->compute =
        (compute_details){row->run, row->flow, FE_TONEAREST, row->name, .from = type};
    for (size_t i = 0; row->operands[i + 1]; i++) {
        slot input = slot_of(in[i].offset, opcode_operand_type(row, type, i + 1));
        d->failed |= input.width != in[i].width;
        add_input(d, input);
    }
    slot result = add_output(d, opcode_operand_type(row, type, 0));
    find_hazard(d, latest(d), row);
    return result;
}

void round_latest(decoder *d, int rounding)
{
    if (!d->failed)
        latest(d)->compute.rounding = rounding;
}

slot flush_if(decoder *d, bool flushes, slot number, ptx_type type)
{
    return flushes && type & TYPES_FLOAT ? COMPUTE(d, "_flush", type, number) : number;
}

slot element_of(decoder *d, slot pair, ptx_type element, unsigned half)
{
    slot shift = constant_value(d, TYPE_U32, 8ULL * ptx_type_bytes(element) * half);
    return COMPUTE(d, "_part", TYPE_B32, pair, shift);
}

/* An earlier op cannot write the target in place if later ones may still read the old value. */
static op *retargetable_producer(decoder *d, slot result)
{
    size_t producer = d->values[result.offset].producer;
    if (!producer)
        return NULL;
    op *candidate = &d->function->ops[producer - 1];
    return candidate == latest(d) || candidate->kind != OP_COMPUTE ? candidate : NULL;
}

void write_slot(decoder *d, slot target, slot result)
{
    d->failed |= !result.offset || target.width != result.width;
    if (d->failed)
        return;
    if (!retargetable_producer(d, result)) {
        d->values[target.offset].copy_of = result.offset;
        ptx_type type = result.width == 8 ? TYPE_B64 : result.width ? TYPE_B32 : TYPE_PRED;
        result = COMPUTE(d, "mov", type, result);
    }
    op *producer = retargetable_producer(d, result);
    for (size_t i = 0; i < producer->out_count; i++)
        if (op_outputs(producer)[i].offset == result.offset)
            op_outputs(producer)[i].offset = target.offset;
    for (size_t i = 0; producer->kind == OP_COMPUTE && i < producer->in_count; i++)
        producer->compute.is_in_place |= producer->in[i].offset == target.offset;
    d->values[result.offset].producer = 0;
    guard(d, producer);
}
