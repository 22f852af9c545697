/* Decodes branches, calls, barriers and what the lanes of a warp do together. */
#include <string.h>

#include "base/alloc.h"
#include "sim/decode/decoder.h"

/* Until all ops exist, a target is the number of a PTX instruction. */
static op *add_branch(decoder *d, const ptx_term *label)
{
    op *added = add_op(d, OP_BRANCH);
    d->failed |= label->kind != TERM_LABEL;
    added->branch.target = (uint32_t)label->index;
    return added;
}

static void decode_branch(decoder *d)
{
    take_word(d, "uni");
    add_branch(d, term_at(d, 0, 0));
}

static void decode_indexed_branch(decoder *d)
{
    take_word(d, "uni");
    const ptx_term *list = term_at(d, 1, 0);
    slot index = read_operand(d, 0, TYPE_U32);
    d->failed |= !take_word(d, "idx") || list->kind != TERM_LABEL_LIST;
    for (size_t i = 0; i < list->bits && !d->failed; i++) {
        slot chosen = COMPUTE(d, "setp.eq", TYPE_U32, index, constant_value(d, TYPE_U32, i));
        if (d->instruction->guard.kind != TERM_NONE)
            chosen = COMPUTE(d, "and", TYPE_PRED, chosen,
                             read_term(d, &d->instruction->guard, TYPE_PRED));
        op *branch = add_branch(d, &d->body->terms[list->index + i]);
        branch->is_guarded = true;
        branch->guard_is_negated = false;
        branch->guard = chosen;
    }
    add_op(d, OP_TRAP);
}

static bool is_list(const decoder *d, size_t index)
{
    return index < d->instruction->operand_count && d->instruction->operands[index].is_list;
}

static void add_parameters(decoder *d, call_details *call, size_t index)
{
    for (size_t i = 0; is_list(d, index) && i < term_count(d, index); i++) {
        const ptx_variable *v = frame_variable(d, term_at(d, index, i));
        d->failed |= !v;
        if (v)
            *POOL_PUSH(&d->function->module->memory, call->parameters, call->parameter_count) =
                (byte_range){v->frame_offset, v->size_bytes};
    }
}

static void decode_call(decoder *d)
{
    take_word(d, "uni");
    size_t callee = is_list(d, 0);
    slot address = read_operand(d, callee, TYPE_U64);
    d->function->calls_by_pointer |= term_at(d, callee, 0)->kind != TERM_FUNCTION;
    op *added = add_op(d, OP_CALL);
    add_input(d, address);
    add_parameters(d, &added->call, 0);
    add_parameters(d, &added->call, callee + 1);
}

static void decode_ending(decoder *d)
{
    take_word(d, "uni");
    add_op(d, d->words[0][0] == 'r' ? OP_RETURN : d->words[0][0] == 'e' ? OP_EXIT : OP_TRAP);
}

static void add_collective(decoder *d, collective_mode mode, const slot *in, size_t in_count)
{
    slot members = read_operand(d, d->instruction->operand_count - 1, TYPE_B32);
    d->failed |= !take_word(d, "sync");
    add_op(d, OP_COLLECTIVE)->collective = mode;
    add_input(d, members);
    for (size_t i = 0; i < in_count; i++)
        add_input(d, in[i]);
}

/* Most give a value and, after a bar, a predicate. */
static void write_collective_results(decoder *d, ptx_type type)
{
    bool has_predicate = term_count(d, 0) == 2;
    slot result = add_output(d, type);
    slot predicate = has_predicate ? add_output(d, TYPE_PRED) : NO_SLOT;
    write_term(d, term_at(d, 0, 0), result, type);
    if (has_predicate)
        write_term(d, term_at(d, 0, 1), predicate, TYPE_PRED);
}

static collective_mode take_mode(decoder *d, collective_mode first, const char *const *names)
{
    int choice = take_choice(d, names);
    d->failed |= choice < 0;
    return first + (choice < 0 ? 0 : (unsigned)choice);
}

static void decode_shuffle(decoder *d)
{
    collective_mode mode = take_mode(d, COLLECTIVE_SHUFFLE_UP,
                                     (const char *const[]){"up", "down", "bfly", "idx", NULL});
    slot in[3];
    for (size_t i = 0; i < COUNT_OF(in); i++)
        in[i] = read_operand(d, i + 1, TYPE_B32);
    add_collective(d, mode, in, COUNT_OF(in));
    write_collective_results(d, TYPE_B32);
}

static void decode_vote(decoder *d)
{
    collective_mode mode = take_mode(d, COLLECTIVE_VOTE_ALL,
                                     (const char *const[]){"all", "any", "uni", "ballot", NULL});
    slot vote = read_operand(d, 1, TYPE_PRED);
    add_collective(d, mode, &vote, 1);
    write_collective_results(d, mode == COLLECTIVE_VOTE_BALLOT ? TYPE_B32 : TYPE_PRED);
}

static void decode_match(decoder *d)
{
    collective_mode mode =
        take_mode(d, COLLECTIVE_MATCH_ANY, (const char *const[]){"any", "all", NULL});
    slot compared = read_operand(d, 1, d->types[0]);
    add_collective(d, mode, &compared, 1);
    write_collective_results(d, TYPE_B32);
}

static void decode_reduction(decoder *d)
{
    collective_mode mode = take_mode(
        d, COLLECTIVE_ADD, (const char *const[]){"add", "and", "or", "xor", "min", "max", NULL});
    if (mode >= COLLECTIVE_MIN_UNSIGNED && d->types[0] == TYPE_S32)
        mode += COLLECTIVE_MIN_SIGNED - COLLECTIVE_MIN_UNSIGNED;
    d->failed |= !(d->types[0] & TYPES_INT32);
    slot operand = read_operand(d, 1, TYPE_B32);
    add_collective(d, mode, &operand, 1);
    write_collective_results(d, TYPE_B32);
}

static void decode_election(decoder *d)
{
    slot unused = constant_value(d, TYPE_B32, 0);
    add_collective(d, COLLECTIVE_ELECT, &unused, 1);
    write_collective_results(d, TYPE_B32);
}

static void decode_cluster_barrier(decoder *d)
{
    take_word(d, "aligned");
    take_choice(d, (const char *const[]){"release", "relaxed", "acquire", NULL});
    bool arrives = take_word(d, "arrive");
    d->failed |= !arrives && !take_word(d, "wait");
    add_op(d, OP_CLUSTER_BARRIER)->barrier.mode = arrives ? BARRIER_ARRIVE : BARRIER_WAIT;
}

static void decode_active_mask(decoder *d)
{
    write_result(d, read_special(d, SPECIAL_ACTIVE_LANES, TYPE_B32), TYPE_B32);
}

static bool is_zero(const decoder *d, slot s)
{
    return d->values[s.offset].is_constant && !d->values[s.offset].bits;
}

static void decode_barrier(decoder *d)
{
    if (take_word(d, "warp")) {
        add_collective(d, COLLECTIVE_SYNC, NULL, 0);
        return;
    }
    if (take_word(d, "cluster")) {
        decode_cluster_barrier(d);
        return;
    }
    take_word(d, "cta");
    size_t votes = take_word(d, "red");
    int mode = take_choice(d, (const char *const[]){"sync", "arrive", "popc", "and", "or", NULL});
    bool is_aligned = take_word(d, "aligned") || strcmp(d->words[0], "bar") == 0;
    d->failed |= mode < 0 || votes != (mode >= BARRIER_COUNT);

    size_t operand_count = d->instruction->operand_count;
    slot number = read_operand(d, votes, TYPE_U32);
    slot threads = operand_count == 2 + 2 * votes ? read_operand(d, votes + 1, TYPE_U32)
                                                  : constant_value(d, TYPE_U32, 0);
    slot vote = votes ? read_operand(d, operand_count - 1, TYPE_PRED) : NO_SLOT;
    bool is_plain = mode == BARRIER_WAIT && is_zero(d, number) && is_zero(d, threads);
    add_op(d, OP_BARRIER)->barrier =
        (barrier_details){(barrier_mode)mode, is_aligned, is_plain, d->identity};
    add_input(d, number);
    add_input(d, threads);
    if (votes) {
        add_input(d, vote);
        ptx_type type = mode == BARRIER_COUNT ? TYPE_U32 : TYPE_PRED;
        write_result(d, add_output(d, type), type);
    }
}

const instruction_family control_families[] = {
    {decode_branch, {"bra"}},
    {decode_indexed_branch, {"brx"}},
    {decode_call, {"call"}},
    {decode_ending, {"ret", "exit", "trap", "brkpt"}},
    {decode_shuffle, {"shfl"}},
    {decode_vote, {"vote"}},
    {decode_match, {"match"}},
    {decode_reduction, {"redux"}},
    {decode_election, {"elect"}},
    {decode_barrier, {"bar", "barrier"}},
    {decode_active_mask, {"activemask"}},
    {0},
};
