/* Reads a function's PTX again, as instructions with the registers that each reads and writes. */
#include "sim/timing/lowering.h"

#include <string.h>

static bool is_listed(const char *word, size_t length, const char *list)
{
    for (size_t each; *list; list += each + (list[each] == ' ')) {
        each = strcspn(list, " ");
        if (each == length && memcmp(list, word, length) == 0)
            return true;
    }
    return false;
}

/* Space and scope may have a part after "::", which is left out. */
static size_t word_length(const char *word, const char *end)
{
    size_t length = 0;
    while (word + length < end && word[length] != '.' && word[length] != ':')
        length++;
    return length;
}

static const char *next_word(const char *word, const char *end)
{
    const char *dot = memchr(word, '.', (size_t)(end - word));
    return dot ? dot + 1 : end;
}

/* Declares `word`, and the `end` of the mnemonic. */
#define FOR_EACH_WORD(m)                                                                       \
    for (const char *word = (m)->source->mnemonic, *end = word + (m)->source->mnemonic_length; \
         word < end; word = next_word(word, end))

bool mnemonic_is(const machine_instruction *m, const char *names)
{
    const char *word = m->source->mnemonic;
    return is_listed(word, word_length(word, word + m->source->mnemonic_length), names);
}

bool mnemonic_has(const machine_instruction *m, const char *words)
{
    FOR_EACH_WORD (m)
        if (is_listed(word, word_length(word, end), words))
            return true;
    return false;
}

const ptx_term *instruction_term(const lowered_function *f, const machine_instruction *m,
                                 size_t operand)
{
    static const ptx_term none = {0};
    const ptx_operand *o = &m->source->operands[operand];
    return operand < m->source->operand_count && o->count ? &f->body.terms[o->first] : &none;
}

static void read_words(machine_instruction *m)
{
    FOR_EACH_WORD (m) {
        size_t length = word_length(word, end);
        m->type = m->type ? m->type : ptx_type_named(word, length);
        m->space = m->space ? m->space : ptx_space_named(word, length);
    }
}

static bool has_result(const machine_instruction *m)
{
    if (mnemonic_is(m, "bar barrier"))
        return mnemonic_has(m, "red");
    return !mnemonic_is(m, "st red bra brx call cp sust stmatrix nanosleep prefetch") &&
           !mnemonic_has(m, "store init");
}

static void read_registers(pool *p, const lowered_function *f, machine_instruction *m)
{
    uint32_t *inputs = NULL, *outputs = NULL, copies = (uint32_t)f->register_count - 1;
    const ptx_instruction *source = m->source;
    for (size_t i = 0; i < source->operand_count; i++) {
        const ptx_term *t = &f->body.terms[source->operands[i].first];
        for (const ptx_term *end = t + source->operands[i].count; t < end; t++) {
            if (t->kind != TERM_REGISTER && t->kind != TERM_REGISTER_PART)
                continue;
            if (i == 0 && has_result(m))
                *POOL_PUSH(p, outputs, m->output_count) = (uint32_t)t->index;
            else
                *POOL_PUSH(p, inputs, m->input_count) = (uint32_t)t->index;
        }
    }
    if (source->guard.kind == TERM_REGISTER)
        *POOL_PUSH(p, inputs, m->input_count) = (uint32_t)source->guard.index;
    // A wait that leaves later groups running is taken to come late enough.
    if (mnemonic_is(m, "cp") && m->space)
        *POOL_PUSH(p, outputs, m->output_count) = copies;
    else if (mnemonic_has(m, "wait_all wait_group") && !instruction_term(f, m, 0)->bits)
        *POOL_PUSH(p, inputs, m->input_count) = copies;
    m->inputs = inputs;
    m->outputs = outputs;
}

lowered_function lowering_of(pool *p, const function *decoded)
{
    lowered_function f = {0};
    if (!ptx_body_parse(p, &f.body, &decoded->module->ptx, decoded->source))
        return (lowered_function){0};
    f.count = f.body.instruction_count;
    f.register_count = f.body.register_count + 1;
    f.instructions = pool_zeroed(p, f.count, sizeof *f.instructions);
    for (const op *o = decoded->ops; o < decoded->ops + decoded->op_count; o++)
        if (o->weight)
            f.instructions[o->instruction].site = o->site;
    for (size_t i = 0; i < f.count; i++) {
        machine_instruction *m = &f.instructions[i];
        m->source = &f.body.instructions[i];
        m->unrolling = 1;
        read_words(m);
        read_registers(p, &f, m);
        lowering_price(&f, m);
    }
    pool scratch = {0};
    lowering_merge(&scratch, &f);
    pool_free(&scratch);
    return f;
}
