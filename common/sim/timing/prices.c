/* The cost of each kind of PTX instruction by itself, from the card's file. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/report/settings.h"
#include "sim/timing/lowering.h"

enum { ANY_TYPE = -1, TYPES_HALF = TYPES_FLOAT & ~(TYPE_F32 | TYPE_F64) };

/* The first row that fits counts. It stands for `count` of its kind. */
static const struct price {
    const char *names;
    int types;
    const char *word; // That it must also have, or NULL.
    instruction_kind kind;
    pipe_id pipe;
    float count;
    instruction_kin kin;
    instruction_role role;
} prices[] = {
#define ROW(names, types, word, kind, pipe, ...)                                  \
    {                                                                             \
        names, types, word, INSTRUCTION_##kind, PIPE_##pipe, .count = __VA_ARGS__ \
    }
#define IN_ORDER 1, FAMILY_OTHER, ROLE_IN_ORDER
    ROW("mov cvta", ANY_TYPE, NULL, float, ANY, 0, FAMILY_COPY),
    ROW("neg abs", TYPES_FLOAT, NULL, float, ANY, 0, FAMILY_COPY), // Any operand can be negated.
    ROW("not", TYPE_PRED, NULL, float, ANY, 0, FAMILY_COPY),
    ROW("and or xor", TYPE_PRED, NULL, logic, LOGIC, 1, FAMILY_PREDICATE),

    ROW("mul", TYPE_F32, NULL, float, FLOAT, 1, FAMILY_FLOAT_MULTIPLY),
    ROW("add sub", TYPE_F32, NULL, float, FLOAT, 1, FAMILY_FLOAT_ADD),
    ROW("fma mad", TYPE_F32, NULL, float, FLOAT, 1),
    ROW("mul", TYPE_F64, NULL, double, DOUBLE, 1, FAMILY_FLOAT_MULTIPLY),
    ROW("add sub", TYPE_F64, NULL, double, DOUBLE, 1, FAMILY_FLOAT_ADD),
    ROW("fma mad setp set", TYPE_F64, NULL, double, DOUBLE, 1),
    ROW("min max", TYPE_F64, NULL, logic, LOGIC, 4),
    ROW("mul", TYPES_HALF, NULL, half, FLOAT, 1, FAMILY_FLOAT_MULTIPLY),
    ROW("add sub", TYPES_HALF, NULL, half, FLOAT, 1, FAMILY_FLOAT_ADD),
    ROW("fma", TYPES_HALF, NULL, half, FLOAT, 1),

    ROW("rcp rsqrt", TYPE_F64, "ftz", special, SPECIAL, 1),
    ROW("rcp rsqrt", TYPE_F64, NULL, double_reciprocal, DOUBLE, IN_ORDER),
    ROW("div", TYPE_F64, NULL, double_divide, DOUBLE, IN_ORDER),
    ROW("sqrt", TYPE_F64, NULL, double_root, DOUBLE, IN_ORDER),
    ROW("div", TYPE_F32, "rn rz rm rp", float_divide, SPECIAL, IN_ORDER),
    ROW("rcp", TYPE_F32, "rn rz rm rp", float_reciprocal, SPECIAL, IN_ORDER),
    ROW("sqrt", TYPE_F32, "rn rz rm rp", float_root, SPECIAL, IN_ORDER),
    ROW("sin cos", ANY_TYPE, NULL, sine, SPECIAL, 1),
    ROW("div", TYPE_F32, "ftz", sine, SPECIAL, 1), // Both are a multiplication and a look-up.
    ROW("rcp rsqrt sqrt ex2 lg2", ANY_TYPE, "ftz", special, SPECIAL, 1),
    ROW("tanh", ANY_TYPE, NULL, special, SPECIAL, 1),
    ROW("rcp rsqrt sqrt ex2 lg2 div", TYPES_FLOAT, NULL, scaled_special, SPECIAL, 1),

    ROW("div rem", TYPES_INT64, NULL, long_divide, MULTIPLY, IN_ORDER),
    ROW("div rem", TYPES_SIGNED, NULL, divide, LOGIC, 1),
    ROW("div rem", ANY_TYPE, NULL, unsigned_divide, LOGIC, 1),
    ROW("mul mad madc", TYPES_INT64, "hi", long_wide_multiply, MULTIPLY, 1),
    ROW("mul mad madc", TYPES_INT64, NULL, long_multiply, MULTIPLY, 1),
    ROW("mul", ANY_TYPE, "wide", wide_multiply, MULTIPLY, 1, FAMILY_MULTIPLY),
    ROW("mul mad madc", ANY_TYPE, "hi wide", wide_multiply, MULTIPLY, 1),
    ROW("mul", ANY_TYPE, NULL, multiply, MULTIPLY, 1, FAMILY_MULTIPLY),
    ROW("mad madc mul24 mad24 dp4a dp2a", ANY_TYPE, NULL, multiply, MULTIPLY, 1),
    ROW("add sub neg", TYPES_INT64, NULL, float, ANY, 2, FAMILY_ADD),
    ROW("add sub neg addc subc", ANY_TYPE, NULL, float, ANY, 1, FAMILY_ADD),
    ROW("shl", TYPES_INT64, NULL, logic, LOGIC, 2, FAMILY_SHIFT),
    ROW("shl", ANY_TYPE, NULL, logic, ANY, 1, FAMILY_SHIFT),
    ROW("and or xor not", TYPES_64, NULL, logic, LOGIC, 2, FAMILY_LOGIC),
    ROW("and or xor not", ANY_TYPE, NULL, logic, LOGIC, 1, FAMILY_LOGIC),
    ROW("setp", TYPES_64, NULL, logic, LOGIC, 2, FAMILY_COMPARE),
    ROW("setp", ANY_TYPE, NULL, logic, LOGIC, 1, FAMILY_COMPARE),
    ROW("popc clz brev bfind", TYPES_64, NULL, bit_count, SPECIAL, 2),
    ROW("popc clz brev bfind", ANY_TYPE, NULL, bit_count, SPECIAL, 1),
    ROW("bfe bfi", ANY_TYPE, NULL, logic, LOGIC, 2),
    ROW("shfl redux", ANY_TYPE, NULL, shuffle, MEMORY, 1),
    ROW("match", ANY_TYPE, NULL, match, SPECIAL, 1),
    ROW("min max", TYPES_64, NULL, logic, LOGIC, 4),
    ROW(NULL, TYPES_64, NULL, logic, LOGIC, 2),
    ROW(NULL, ANY_TYPE, NULL, logic, LOGIC, 1),
};

static void charge(machine_instruction *m, const struct price *row)
{
    const instruction_speed *speed = &sim_settings.card.instructions[row->kind];
    m->slots = (float)speed->slots * row->count;
    m->cycles = (float)speed->cycles * row->count;
    m->latency = (float)speed->latency * row->count;
    m->pipe = row->pipe;
    m->kin = row->kin;
    m->role = row->role;
}

static void price_by_table(machine_instruction *m)
{
    const struct price *row = prices;
    while ((row->names && !mnemonic_is(m, row->names)) ||
           (row->types != ANY_TYPE && !(row->types & m->type)) ||
           (row->word && !mnemonic_has(m, row->word)))
        row++;
    charge(m, row);
    if (m->type & TYPES_FLOAT && mnemonic_is(m, "add sub mul fma mad div sqrt rcp rsqrt"))
        m->operations = (mnemonic_is(m, "fma mad") ? 2.0F : 1.0F) * (m->type & TYPES_PAIR ? 2 : 1);
    if (mnemonic_has(m, "rn") && m->type & TYPES_FLOAT) // Its rounding must be kept.
        m->kin = FAMILY_OTHER;
}

static void price_conversion(const lowered_function *f, machine_instruction *m)
{
    bool has_float = mnemonic_has(m, "f16 f16x2 bf16 bf16x2 f32 f64");
    bool is_long = mnemonic_has(m, "f64 s64 u64");
    bool is_from_integer = m->type & TYPES_FLOAT && mnemonic_has(m, "s32 u32 s16 u16 s8 u8");
    struct price row = ROW(NULL, 0, NULL, conversion, SPECIAL, 1);
    if (!has_float && m->type & TYPES_INT64 && mnemonic_has(m, "s32 s16 s8"))
        row = (struct price)ROW(NULL, 0, NULL, logic, LOGIC, 1, FAMILY_WIDEN);
    else if (!has_float && (is_long || m->type & (TYPES_INT16 | TYPES_INT8) ||
                            instruction_term(f, m, 1)->type & TYPES_INT16))
        row = (struct price)ROW(NULL, 0, NULL, float, ANY, 0, FAMILY_COPY);
    else if (has_float && is_long)
        row.kind = INSTRUCTION_long_conversion;
    else if (!has_float || is_from_integer || !mnemonic_has(m, "rni rzi rmi rpi"))
        row = (struct price)ROW(NULL, 0, NULL, to_float, LOGIC, 1);
    charge(m, &row);
}

/* The card's figures are for 16 by 16 by 16 halves. Wider types take longer. */
static void price_product(machine_instruction *m)
{
    const char *shape = m->source->mnemonic, *end = shape + m->source->mnemonic_length;
    while (shape < end &&
           !(shape[0] == '.' && shape[1] == 'm' && shape[2] >= '0' && shape[2] <= '9'))
        shape++;
    float terms = 1;
    char *rest = (char *)shape + 1;
    for (int side = 0; side < 3 && shape < end; side++)
        terms *= (float)strtol(rest + 1, &rest, 10);
    float weight = mnemonic_has(m, "f64")              ? 16
                   : mnemonic_has(m, "tf32")           ? 2
                   : mnemonic_has(m, "s8 u8 s4 u4 b1") ? 0.5F
                                                       : 1;
    m->pipe = PIPE_TENSOR;
    m->cycles = (float)sim_settings.card.tensor_cycles * weight * terms / (16 * 16 * 16);
    m->latency =
        (float)(sim_settings.card.tensor_latency - sim_settings.card.tensor_cycles) + m->cycles;
    m->slots = (float)(m->output_count + 3) / 4;
    m->operations = 2 * terms / WARP_SIZE;
}

static void price_access(const lowered_function *f, machine_instruction *m, instruction_role role)
{
    const ptx_term *address = instruction_term(f, m, role == ROLE_LOAD);
    bool is_fixed = address->kind != TERM_REGISTER;
    if (is_fixed && (m->space == SPACE_PARAM || m->space == SPACE_CONST)) {
        m->slots = 0.5F; // Such constants are read two at a time.
        return;
    }
    m->role = role;
    m->pipe = PIPE_MEMORY;
    m->slots = 1;
    m->is_texture = mnemonic_is(m, "tex tld4");
    m->is_read_only = m->is_texture || m->space == SPACE_CONST || mnemonic_has(m, "nc");
    m->is_uncached = role == ROLE_ATOMIC || mnemonic_has(m, "cg cv volatile relaxed acquire");
    const ptx_term *value = instruction_term(f, m, m->source->operand_count - 1);
    m->adds_one = role == ROLE_ATOMIC && mnemonic_has(m, "add") && value->kind == TERM_INTEGER &&
                  value->bits == 1;
}

static void price_control(const lowered_function *f, machine_instruction *m)
{
    const card *c = &sim_settings.card;
    m->slots = 1;
    if (mnemonic_is(m, "membar fence")) {
        m->role = ROLE_IN_ORDER;
        m->latency = (float)(mnemonic_has(m, "cta proxy") ? c->shared_latency : c->fence_cycles);
    } else if (mnemonic_is(m, "bar barrier")) {
        m->role = mnemonic_has(m, "warp") ? ROLE_IN_ORDER : ROLE_BARRIER;
    } else {
        const ptx_term *label = instruction_term(f, m, 0);
        m->role = label->kind == TERM_LABEL ? ROLE_BRANCH : ROLE_LEAVE;
        m->target = (uint32_t)label->index;
        m->latency = (float)c->jump_cycles;
    }
}

void lowering_price(const lowered_function *f, machine_instruction *m)
{
    const ptx_term *second = instruction_term(f, m, 1);
    if (mnemonic_is(m, "bra brx call ret exit trap bar barrier membar fence"))
        price_control(f, m);
    else if (mnemonic_is(m, "ld ldu tex tld4 suld ldmatrix") || mnemonic_has(m, "load") ||
             (mnemonic_is(m, "cp") && m->space))
        price_access(f, m, ROLE_LOAD);
    else if (mnemonic_is(m, "st sust stmatrix") || mnemonic_has(m, "store"))
        price_access(f, m, ROLE_STORE);
    else if (mnemonic_is(m, "atom red mbarrier"))
        price_access(f, m, ROLE_ATOMIC);
    else if (mnemonic_has(m, "mma"))
        price_product(m);
    else if (mnemonic_is(m, "cvt"))
        price_conversion(f, m);
    else
        price_by_table(m);
    if (m->kin == FAMILY_SHIFT && instruction_term(f, m, 2)->kind == TERM_REGISTER)
        m->pipe = PIPE_LOGIC; // Only a constant one can be a multiplication.
    if (mnemonic_is(m, "selp") && m->input_count == 1)
        m->slots *= 2; // An instruction has room for one constant.
    // Sizes are constants. A thread's own numbers are fetched, as slowly as from constant memory.
    if (m->kin == FAMILY_COPY && second->kind == TERM_NAME &&
        !text_starts_with(second->name, "%n")) {
        m->kin = FAMILY_OTHER;
        m->slots = 1;
        m->latency = (float)sim_settings.card.constant_latency;
    }
    if (m->role < ROLE_BARRIER && (!m->site || m->site->is_probe)) {
        m->slots = m->cycles = m->latency = m->operations = 0;
        m->role = ROLE_COMPUTE;
    }
}
