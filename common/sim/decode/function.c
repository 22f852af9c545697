/* Decodes a function: each instruction by its family, then the passes over the whole. */
#include <string.h>

#include "base/alloc.h"
#include "sim/decode/decoder.h"

/* What a source position means, given the chain of calls that it was inlined through. */
typedef struct {
    place at;           // The innermost line of the user's.
    source_owner owner; // Of the innermost file that is not a mere system header.
    uint64_t identity;
    bool is_probe;
    bool is_guess; // The compiler merged code from several lines, and this is the one before.
} position;

static position *resolve_positions(decoder *d, const module *m, const ptx_body *body)
{
    position *all = pool_zeroed(&d->scratch, body->location_count, sizeof *all);
    const source_file **files = pool_zeroed(&d->scratch, m->ptx.file_count + 1, sizeof(void *));
    place latest = {0};
    for (size_t i = 0; i < body->location_count; i++) {
        const ptx_location *l = &body->locations[i];
        position p = l->caller < 0 ? (position){.owner = OWNER_SYSTEM} : all[l->caller];
        p.identity = ((p.identity * 31 + l->file) * 1000003 + (uint64_t)l->line) * 1009 +
                     (uint64_t)l->column;
        size_t number = l->file <= m->ptx.file_count ? l->file : 0;
        if (!files[number] && ptx_module_file(&m->ptx, number))
            files[number] = source_file_named(ptx_module_file(&m->ptx, number));
        const source_file *file = files[number];
        if (file && file->owner != OWNER_SYSTEM)
            p.owner = file->owner;
        p.is_probe |= file && file->is_probe;
        if (file && file->owner == OWNER_USER) {
            p.is_guess = !l->line;
            latest = l->line ? (place){file, l->line} : latest;
            p.at = latest;
        }
        all[i] = p;
    }
    return all;
}

static void split_mnemonic(decoder *d)
{
    const ptx_instruction *instruction = d->instruction;
    d->failed = instruction->mnemonic_length >= MNEMONIC_BYTES;
    size_t length = d->failed ? 0 : instruction->mnemonic_length, type_count = 0;
    memcpy(d->spelling, instruction->mnemonic, length);
    d->spelling[length] = '\0';
    memset(d->types, 0, sizeof d->types);
    d->word_count = 0;
    for (char *rest = d->spelling, *word; (word = strsep(&rest, "."));) {
        ptx_type type = d->word_count ? ptx_type_named(word, strlen(word)) : TYPE_NONE;
        if (type && type_count < MAX_TYPES)
            d->types[type_count++] = type;
        else if (d->word_count < MAX_WORDS)
            d->words[d->word_count++] = word;
        else
            d->failed = true;
    }
}

static void decode_by_family(decoder *d)
{
    static const instruction_family *const lists[] = {
        arithmetic_families, memory_families, conversion_families, control_families,
        video_families,      matrix_families, async_families,      texture_families};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const instruction_family *family = lists[i]; family->decode; family++)
            for (const char *const *name = family->names; *name; name++)
                if (strcmp(*name, d->words[0]) == 0) {
                    family->decode(d);
                    return;
                }
    decode_from_table(d);
}

static void decode_instruction(decoder *d)
{
    function *f = d->function;
    size_t first = f->op_count;
    split_mnemonic(d);
    bool is_probe = decode_probe(d);
    if (!is_probe && !decode_local_array(d))
        decode_by_family(d);
    if (d->failed || d->word_count > 1) {
        f->op_count = first;
        add_op(d, OP_UNSUPPORTED)->mnemonic =
            pool_format(&f->module->memory, "%.*s", (int)d->instruction->mnemonic_length,
                        d->instruction->mnemonic);
    }
    if (f->op_count > first)
        f->ops[first].weight = !is_probe;
}

/* Lanes meet only at branches, so falling into a label is made one. */
static void branch_to_label(decoder *d, size_t label)
{
    function *f = d->function;
    if (f->op_count && f->ops[f->op_count - 1].kind == OP_BRANCH)
        return;
    *ARRAY_PUSH(f->ops, f->op_count) = (op){.kind = OP_BRANCH,
                                            .instruction = (uint32_t)label,
                                            .site = d->site,
                                            .branch.target = (uint32_t)label};
}

/* Merged code goes with what follows it in its block, if that has a line: the text before it may be
 * another block. */
static position position_of(const ptx_body *body, const position *positions, size_t index)
{
    enum { REACH = 32 };
    int own = body->instructions[index].location;
    position p = own < 0 ? (position){.owner = OWNER_SYSTEM} : positions[own];
    for (size_t i = index + 1; p.is_guess && i < index + REACH && i < body->instruction_count &&
                               !body->instructions[i].is_labelled;
         i++) {
        const position *next = &positions[body->instructions[i].location];
        p.is_guess = next->is_guess || !next->at.file;
        p.at = p.is_guess ? p.at : next->at;
    }
    return p;
}

static void decode_instructions(decoder *d)
{
    const ptx_body *body = d->body;
    function *f = d->function;
    position *positions = resolve_positions(d, f->module, body);
    find_local_arrays(d);
    const bool *is_needless = find_needless_probes(d);
    uint32_t *first_ops = pool_zeroed(&d->scratch, body->instruction_count, sizeof *first_ops);
    const bool *is_loop_head = find_loop_heads(&d->scratch, body);
    for (size_t i = 0; i < body->instruction_count; i++) {
        d->instruction = &body->instructions[i];
        d->instruction_number = (uint32_t)i;
        position p = position_of(body, positions, i);
        size_t giver = position_giver(body, is_loop_head, i);
        if (giver != i && p.owner == OWNER_USER && position_of(body, positions, giver).at.file)
            p.at = position_of(body, positions, giver).at;
        d->site = site_for(p.at, p.owner == OWNER_LIBRARY, p.is_probe);
        int location = d->instruction->location;
        if (p.identity != d->run.identity && (location < 0 || body->locations[location].line))
            d->run = (instruction_run){.identity = p.identity};
        d->run.count++;
        d->identity = p.identity;
        if (d->instruction->is_labelled)
            branch_to_label(d, i);
        first_ops[i] = (uint32_t)f->op_count;
        d->speculated = speculation_find(d);
        if (d->speculated.made_by) {
            d->instruction = d->speculated.made_by;
            decode_instruction(d);
            f->ops[first_ops[i]].weight = 0; // It is counted in its own place.
            d->instruction = &body->instructions[i];
        }
        if (!is_needless[i])
            decode_instruction(d);
    }
    for (size_t i = 0; i < f->op_count; i++)
        if (f->ops[i].kind == OP_BRANCH && !f->ops[i].branch.is_within_instruction)
            f->ops[i].branch.target = first_ops[f->ops[i].branch.target];
}

static void decode_body(decoder *d)
{
    d->register_values = pool_zeroed(&d->scratch, 2 * d->body->register_count, sizeof(uint32_t));
    d->variable_addresses = pool_zeroed(&d->scratch, d->body->variable_count, sizeof(uint32_t));
    new_value(d, TYPE_U32); // Number 0, which stands for none.
    decode_instructions(d);
    mark_idioms(d->function, d->values);
    find_written_arguments(d);
    find_stack_use(d);
    rank_ops(d->function, &d->scratch);
    mark_roles(d);
    mark_past_barriers(d->function, &d->scratch);
    mark_undisturbed(d->function, &d->scratch);
    find_fixed_values(d);
    lay_out_frame(d);
    for (op *o = d->function->ops + 1; o < d->function->ops + d->function->op_count; o++)
        o->weight_before = o[-1].weight_before + o[-1].weight;
    d->function->frame_bytes = (d->body->frame_bytes + 15) & ~(size_t)15;
}

function *module_function(module *m, size_t index)
{
    if (m->functions[index])
        return m->functions[index];
    function *f = m->functions[index] = pool_zeroed(&m->memory, 1, sizeof *f);
    f->module = m;
    f->source = &m->ptx.functions[index];
    ptx_body body;
    decoder d = {.function = f, .body = &body};
    if (ptx_body_parse(&d.scratch, &body, &m->ptx, f->source)) {
        decode_body(&d);
    } else {
        char *why = pool_format(&m->memory, "(%s)", body.error);
        *ARRAY_PUSH(f->ops, f->op_count) =
            (op){OP_UNSUPPORTED, .site = site_for((place){0}, false, false), .mnemonic = why};
        f->frame_bytes = f->source->parameter_bytes;
    }
    pool_keep(&m->memory, f->ops);
    pool_free(&d.scratch);
    return f;
}

bool module_open(module *m, const module_source *units, size_t unit_count, unsigned number)
{
    *m = (module){.number = number};
    m->units = memcpy(pool_zeroed(&m->memory, unit_count, sizeof *units), units,
                      unit_count * sizeof *units);
    bool parsed = true;
    for (size_t i = 0; i < unit_count && parsed; i++)
        parsed = ptx_module_parse(&m->memory, &m->ptx, units[i].start, units[i].length);
    m->addresses = pool_zeroed(&m->memory, m->ptx.variable_count, sizeof *m->addresses);
    m->functions = pool_zeroed(&m->memory, m->ptx.function_count, sizeof(function *));
    return parsed;
}
