/* What ptxas does across instructions: merging, widening accesses, and unrolling loops. */
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"
#include "sim/timing/lowering.h"

enum { WIDEST_BYTES = 16, WIDEST_SHIFT = 4, NEIGHBOURHOOD = 512 };
enum { PREDICATED_LIMIT = 7, UNROLLED_LIMIT = 32, UNROLLING = 4 };

/* What is known of a register. */
typedef struct {
    uint32_t writer_count, last_writer;
    uint32_t *users;
    size_t user_count;
    bool varies;         // Between lanes, as far as ptxas can tell.
    uint8_t unknown_low; // How many of its lowest WIDEST_SHIFT bits are not known to be 0.
    bool has_reciprocal;
    bool is_from_ticket;
} register_facts;

typedef struct {
    lowered_function *f;
    register_facts *registers;
    bool *has_absorbed;
} analysis;

static void make_free(machine_instruction *m)
{
    m->slots = m->cycles = m->latency = 0;
    m->role = ROLE_COMPUTE;
}

static void set_kind(machine_instruction *m, instruction_kind kind, pipe_id pipe)
{
    const instruction_speed *speed = &sim_settings.card.instructions[kind];
    m->slots = (float)speed->slots;
    m->cycles = (float)speed->cycles;
    m->latency = (float)speed->latency;
    m->pipe = pipe;
}

static int zero_bits(const analysis *a, const ptx_term *t)
{
    int of_offset = t->bits ? MIN(__builtin_ctzll(t->bits), WIDEST_SHIFT) : WIDEST_SHIFT;
    return t->kind == TERM_REGISTER ? WIDEST_SHIFT - a->registers[t->index].unknown_low
           : t->kind == TERM_NAME   ? 0
                                    : of_offset;
}

static int zero_bits_of_result(const analysis *a, const machine_instruction *m)
{
    const ptx_term *second = instruction_term(a->f, m, 2);
    int x = zero_bits(a, instruction_term(a->f, m, 1)), y = zero_bits(a, second);
    if (mnemonic_is(m, "mov cvt cvta"))
        return x;
    if (mnemonic_is(m, "add sub or xor selp"))
        return MIN(x, y);
    if (mnemonic_is(m, "shl"))
        return x + (second->kind == TERM_INTEGER ? (int)(second->bits & 63) : 0);
    if (mnemonic_is(m, "mul mad") && !mnemonic_has(m, "hi"))
        return MIN(x + y, zero_bits(a, instruction_term(a->f, m, 3)));
    return mnemonic_is(m, "and") ? MAX(x, y) : 0;
}

static bool result_varies(const analysis *a, const machine_instruction *m)
{
    const ptx_term *source = instruction_term(a->f, m, 1);
    bool varies = m->role == ROLE_ATOMIC || m->space == SPACE_LOCAL ||
                  (m->space == SPACE_PARAM && source->kind != TERM_PARAMETER) ||
                  (source->kind == TERM_NAME && (text_starts_with(source->name, "%tid") ||
                                                 text_starts_with(source->name, "%lane")));
    for (size_t k = 0; k < m->input_count; k++)
        varies |= a->registers[m->inputs[k]].varies;
    return varies;
}

static void learn_registers(pool *scratch, analysis *a)
{
    const lowered_function *f = a->f;
    for (uint32_t i = 0; i < f->count; i++) {
        const machine_instruction *m = &f->instructions[i];
        for (size_t k = 0; k < m->input_count; k++) {
            register_facts *r = &a->registers[m->inputs[k]];
            *POOL_PUSH(scratch, r->users, r->user_count) = i;
        }
        for (size_t k = 0; k < m->output_count; k++) {
            a->registers[m->outputs[k]].writer_count++;
            a->registers[m->outputs[k]].last_writer = i;
        }
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const machine_instruction *m = f->instructions; m < f->instructions + f->count; m++) {
            bool varies = result_varies(a, m);
            int unknown_low = WIDEST_SHIFT - zero_bits_of_result(a, m);
            for (size_t k = 0; k < m->output_count; k++) {
                register_facts *r = &a->registers[m->outputs[k]];
                has_changed |= varies > r->varies || unknown_low > r->unknown_low;
                r->varies |= varies;
                r->unknown_low = (uint8_t)MAX(unknown_low, r->unknown_low);
            }
        }
    }
}

/* ---- Merging ---- */

static bool has_constant(const analysis *a, const machine_instruction *m)
{
    return instruction_term(a->f, m, 2)->kind == TERM_INTEGER;
}

static bool can_absorb(const analysis *a, const machine_instruction *m,
                       const machine_instruction *user)
{
    bool is_room = !a->has_absorbed[user - a->f->instructions];
    switch (m->kin) {
    case FAMILY_ADD: // An address has an offset, and an addition has three terms.
        return instruction_is_access(user)
                   ? has_constant(a, m) &&
                         instruction_term(a->f, user,
                                          user->role != ROLE_STORE && user->output_count)
                                 ->index == m->outputs[0]
                   : is_room && user->kin == FAMILY_ADD &&
                         a->registers[m->outputs[0]].user_count == 1;
    case FAMILY_SHIFT:
        return is_room && user->kin == FAMILY_ADD && has_constant(a, m);
    case FAMILY_MULTIPLY:
        return is_room && user->kin == FAMILY_ADD;
    case FAMILY_WIDEN:
        return user->kin == FAMILY_SHIFT || user->kin == FAMILY_ADD;
    case FAMILY_LOGIC:
        return is_room && (user->kin == FAMILY_LOGIC ||
                           (user->kin == FAMILY_COMPARE && has_constant(a, user) &&
                            !instruction_term(a->f, user, 2)->bits));
    case FAMILY_FLOAT_MULTIPLY:
        return is_room && user->kin == FAMILY_FLOAT_ADD;
    default:
        return false;
    }
}

static void merge_into_users(analysis *a, machine_instruction *m)
{
    if (m->output_count != 1 || a->has_absorbed[m - a->f->instructions] || m->slots == 0)
        return;
    const register_facts *r = &a->registers[m->outputs[0]];
    bool merges = r->writer_count == 1;
    for (size_t k = 0; k < r->user_count && merges; k++)
        merges = can_absorb(a, m, &a->f->instructions[r->users[k]]);
    if (!merges || !r->user_count)
        return;
    for (size_t k = 0; k < r->user_count && m->kin != FAMILY_WIDEN; k++) {
        machine_instruction *user = &a->f->instructions[r->users[k]];
        a->has_absorbed[r->users[k]] = true;
        if (m->kin == FAMILY_MULTIPLY) {
            set_kind(user, INSTRUCTION_multiply, PIPE_MULTIPLY);
            user->cycles = m->cycles;
        } else if (m->kin == FAMILY_SHIFT || (m->kin == FAMILY_ADD && user->kin == FAMILY_ADD)) {
            user->pipe = PIPE_LOGIC;
            user->cycles =
                user->slots * (float)sim_settings.card.instructions[INSTRUCTION_logic].cycles;
        }
    }
    make_free(m);
}

/* A comparison can take in another's result. */
static void merge_predicates(analysis *a, machine_instruction *m)
{
    for (size_t k = 0; k < m->input_count; k++) {
        const register_facts *r = &a->registers[m->inputs[k]];
        if (r->writer_count == 1 && r->user_count == 1 &&
            a->f->instructions[r->last_writer].kin == FAMILY_COMPARE)
            make_free(m);
    }
}

/* The divisor's reciprocal is worked out once, before any loop in which it stays the same. */
static void share_reciprocal(analysis *a, machine_instruction *m)
{
    const ptx_term *divisor = instruction_term(a->f, m, 2);
    register_facts *r = divisor->kind == TERM_REGISTER ? &a->registers[divisor->index] : NULL;
    bool is_known = !r || r->has_reciprocal;
    uint32_t at = (uint32_t)(m - a->f->instructions);
    for (const machine_instruction *b = m; !is_known && b < a->f->instructions + a->f->count; b++)
        is_known = b->role == ROLE_BRANCH && b->target <= at && b->target > r->last_writer;
    if (r)
        r->has_reciprocal = r->writer_count == 1;
    if (is_known)
        set_kind(m,
                 m->type & TYPES_SIGNED ? INSTRUCTION_repeated_divide
                                        : INSTRUCTION_repeated_unsigned_divide,
                 PIPE_LOGIC);
}

/* An instruction has room for the upper half of a double. Two others set up a longer constant,
 * unless it is the one that they set up last. */
static void load_constants(const analysis *a, machine_instruction *m, uint64_t *last_bits)
{
    for (size_t k = 1; k < m->source->operand_count; k++) {
        const ptx_term *t = instruction_term(a->f, m, k);
        const register_facts *r = t->kind == TERM_REGISTER ? &a->registers[t->index] : NULL;
        if (r && r->writer_count == 1 && mnemonic_is(&a->f->instructions[r->last_writer], "mov"))
            t = instruction_term(a->f, &a->f->instructions[r->last_writer], 1);
        if (t->kind == TERM_FLOAT64 && (uint32_t)t->bits && t->bits != *last_bits) {
            m->slots += 2;
            *last_bits = t->bits;
        }
    }
}

/* ---- Widening ---- */

static const ptx_term *address_of(const analysis *a, const machine_instruction *m)
{
    return instruction_term(a->f, m, m->role != ROLE_STORE && m->output_count);
}

static bool can_widen(const analysis *a, const machine_instruction *m)
{
    return (m->role == ROLE_LOAD || m->role == ROLE_STORE) && mnemonic_is(m, "ld st") &&
           m->space == SPACE_SHARED && !m->is_uncached && !m->wide_bytes &&
           m->source->guard.kind == TERM_NONE && m->type & (TYPES_32 | TYPES_64) &&
           !mnemonic_has(m, "v2 v4") &&
           zero_bits(a, &(ptx_term){address_of(a, m)->kind, .index = address_of(a, m)->index}) >= 3;
}

/* Accesses of shared memory that fill most of an aligned piece become one. */
static void widen(const analysis *a, machine_instruction *m, const machine_instruction *end,
                  unsigned bytes)
{
    const ptx_term *base = address_of(a, m);
    machine_instruction *others[WIDEST_BYTES / 4];
    size_t count = 0, most = bytes / ptx_type_bytes(m->type);
    for (machine_instruction *next = m + 1;
         next < end && next < m + NEIGHBOURHOOD && count + 1 < most; next++) {
        if (next->role == ROLE_IN_ORDER && next->cycles == 0)
            break;
        if (!instruction_is_access(next) || next->space != SPACE_SHARED)
            continue;
        if (next->role != m->role)
            break;
        const ptx_term *at = address_of(a, next);
        if (at->kind == base->kind && at->index == base->index &&
            at->bits / bytes == base->bits / bytes && can_widen(a, next))
            others[count++] = next;
    }
    if (2 * (count + 1) <= most || !count)
        return;
    m->wide_bytes = (uint8_t)bytes;
    while (count--)
        make_free(others[count]);
}

/* ---- Loops ---- */

static bool forbids_unrolling(const machine_instruction *head)
{
    const char *from = head[-1].source->mnemonic, *to = head->source->mnemonic;
    return from < to && memmem(from, (size_t)(to - from), "nounroll", strlen("nounroll"));
}

/* Whether it adds a constant to a register that only this loop's next round reads again. */
static bool steps(const analysis *a, const machine_instruction *m)
{
    const ptx_term *stepped = instruction_term(a->f, m, 1);
    return m->kin == FAMILY_ADD && has_constant(a, m) && stepped->kind == TERM_REGISTER &&
           m->output_count && stepped->index == m->outputs[0];
}

/* nvcc unrolls a loop of unknown length 4 times, and ptxas a small one 4 times more. */
static void unroll(const analysis *a, machine_instruction *head, machine_instruction *branch)
{
    if (head == a->f->instructions || !branch->input_count || forbids_unrolling(head))
        return;
    machine_instruction *test = &a->f->instructions[a->registers[branch->inputs[0]].last_writer];
    bool is_counted = false;
    float slots = 0;
    for (const machine_instruction *m = head; m < branch; m++) {
        slots += m->role == ROLE_IN_ORDER ? UNROLLED_LIMIT : m->slots;
        for (size_t k = 0; k < test->input_count && steps(a, m); k++)
            is_counted |= test->inputs[k] == m->outputs[0];
    }
    if (!is_counted || slots > UNROLLED_LIMIT)
        return;
    for (machine_instruction *m = head; m <= branch; m++) {
        m->unrolling = UNROLLING;
        m->counts_loop = m == branch || m == test || steps(a, m);
    }
}

static void settle_branch(const analysis *a, machine_instruction *head, machine_instruction *branch)
{
    machine_instruction *target = &a->f->instructions[branch->target];
    float skipped = 0;
    for (const machine_instruction *m = branch + 1; m < target && skipped <= PREDICATED_LIMIT; m++)
        skipped += m->role == ROLE_IN_ORDER || m->role == ROLE_BARRIER ||
                           (m->role == ROLE_BRANCH && m->target <= branch->target - 1)
                       ? PREDICATED_LIMIT + 1
                       : m->slots;
    // A few instructions are predicated, and a jump with no condition is mostly laid out away.
    if (!branch->input_count || (target > branch && skipped <= PREDICATED_LIMIT))
        branch->slots = branch->latency = 0;
    else if (target > branch && a->registers[branch->inputs[0]].varies &&
             target->role != ROLE_LEAVE)
        branch->slots += 2; // One marks where lanes that part will meet, and one waits there.
    if (target == head)
        unroll(a, head, branch);
}

static bool is_in_loop(const lowered_function *f, const machine_instruction *m)
{
    for (const machine_instruction *b = m; b < f->instructions + f->count; b++)
        if (b->role == ROLE_BRANCH && f->instructions + b->target <= m)
            return true;
    return false;
}

/* One thread may draw the ticket for its block, and pass it on in shared memory. */
static bool branches_on_tickets(const analysis *a)
{
    const lowered_function *f = a->f;
    bool is_in_shared = false;
    for (const machine_instruction *m = f->instructions; m < f->instructions + f->count; m++) {
        bool is_shared = m->space == SPACE_SHARED && m->is_uniform;
        bool is_from_ticket = m->role == ROLE_ATOMIC
                                  ? m->is_uniform && m->type & TYPES_INTEGER &&
                                        mnemonic_has(m, "add inc") && is_in_loop(f, m)
                                  : m->role == ROLE_LOAD && is_shared && is_in_shared;
        for (size_t k = 0; k < m->input_count; k++)
            is_from_ticket |= a->registers[m->inputs[k]].is_from_ticket;
        for (size_t k = 0; k < m->output_count; k++)
            a->registers[m->outputs[k]].is_from_ticket |= is_from_ticket;
        is_in_shared |= is_from_ticket && is_shared && m->role == ROLE_STORE;
        if (is_from_ticket && m->role == ROLE_BRANCH)
            return true;
    }
    return false;
}

void lowering_merge(pool *scratch, lowered_function *f)
{
    analysis a = {f, pool_zeroed(scratch, f->register_count, sizeof *a.registers),
                  pool_zeroed(scratch, f->count, sizeof *a.has_absorbed)};
    learn_registers(scratch, &a);
    uint64_t constant_bits = 0;
    for (size_t first = 0, end; first < f->count; first = end) {
        end = basic_block_end(f, first);
        for (machine_instruction *m = &f->instructions[first]; m < &f->instructions[end]; m++) {
            const ptx_term *address = address_of(&a, m);
            m->is_uniform = address->kind != TERM_REGISTER || !a.registers[address->index].varies;
            if (m->kin == FAMILY_PREDICATE)
                merge_predicates(&a, m);
            else if (m->pipe == PIPE_LOGIC && m->slots > 0 && mnemonic_is(m, "div rem"))
                share_reciprocal(&a, m);
            else
                merge_into_users(&a, m);
            if (m->pipe == PIPE_DOUBLE)
                load_constants(&a, m, &constant_bits);
            for (unsigned bytes = WIDEST_BYTES; bytes >= 8 && can_widen(&a, m); bytes /= 2)
                if (1U << zero_bits(&a, &(ptx_term){address->kind, .index = address->index}) >=
                    bytes)
                    widen(&a, m, &f->instructions[end], bytes);
        }
    }
    for (size_t first = 0, end; first < f->count; first = end) {
        end = basic_block_end(f, first);
        if (f->instructions[end - 1].role == ROLE_BRANCH)
            settle_branch(&a, &f->instructions[first], &f->instructions[end - 1]);
    }
    f->takes_tickets = branches_on_tickets(&a);
}
