/** @file lowering.h
 *  @brief What each PTX instruction of a function would cost once ptxas has assembled it. */
#pragma once
#include "findings/prediction.h"
#include "sim/decode/module.h"

/** Where an instruction is carried out. Multiplying integers takes half of the pipe for floats. */
typedef enum {
    PIPE_ANY, /**< The assembler puts it wherever there is room. */
    PIPE_FLOAT,
    PIPE_MULTIPLY,
    PIPE_LOGIC,
    PIPE_DOUBLE,
    PIPE_SPECIAL,
    PIPE_TENSOR,
    PIPE_MEMORY, /**< Shuffles too. */
    PIPE_COUNT
} pipe_id;

typedef enum {
    ROLE_COMPUTE,
    ROLE_IN_ORDER, /**< Nothing moves across it: a fence, or a division with its test for rare
                      cases. */
    ROLE_LOAD,
    ROLE_STORE,
    ROLE_ATOMIC,
    ROLE_BARRIER, /**< This and the next two end a basic block. */
    ROLE_BRANCH,
    ROLE_LEAVE, /**< A call or a return. */
} instruction_role;

/** How ptxas may merge an instruction into those that use its result. */
typedef enum {
    FAMILY_OTHER,
    FAMILY_COPY, /**< Free, and passes its input on. */
    FAMILY_ADD,
    FAMILY_SHIFT,
    FAMILY_MULTIPLY,
    FAMILY_WIDEN,
    FAMILY_LOGIC,
    FAMILY_PREDICATE,
    FAMILY_COMPARE,
    FAMILY_FLOAT_MULTIPLY,
    FAMILY_FLOAT_ADD,
} instruction_kin;

typedef struct {
    const ptx_instruction *source;
    const site *site;
    const uint32_t *inputs, *outputs; /**< Registers. */
    uint32_t input_count, output_count;
    uint32_t target; /**< Of a branch. */
    float slots;     /**< Of a scheduler. 0 if it has become part of another. */
    float cycles;    /**< Of its #pipe. */
    float latency;   /**< That of an access is measured at each launch instead. */
    uint8_t pipe, role, kin;
    ptx_type type;      /**< The first that it names. */
    ptx_space space;    /**< Of an access. */
    uint8_t wide_bytes; /**< Of an access that its neighbours have become part of; or 0. */
    float operations;   /**< Floating-point ones, for each lane. */
    bool is_read_only, is_uncached, is_texture;
    bool is_uniform;   /**< Of an access: ptxas can see that all lanes have one address. */
    bool counts_loop;  /**< It only steps, tests or ends the loop that it is in. */
    bool adds_one;     /**< Of an atomic. */
    uint8_t unrolling; /**< How many rounds of its loop ptxas makes into one. */
} machine_instruction;

typedef struct {
    ptx_body body;
    machine_instruction *instructions; /**< One for each of the body's. */
    size_t count;
    size_t register_count; /**< The last stands for asynchronous copies in flight. */
    bool takes_tickets;    /**< A loop goes on for as long as a counter gives it work. */
} lowered_function;

/** The result lives in @p p. */
lowered_function lowering_of(pool *p, const function *f);

/* The steps of that, in their order. */
void lowering_price(const lowered_function *f, machine_instruction *m);
void lowering_merge(pool *scratch, lowered_function *f);

/** @return Whether the first word of its mnemonic is one of @p names, which spaces part. */
bool mnemonic_is(const machine_instruction *m, const char *names);
/** @return Whether any word of it is. */
bool mnemonic_has(const machine_instruction *m, const char *words);
/** @return The first term of that operand, which is ::TERM_NONE if there is no such. */
const ptx_term *instruction_term(const lowered_function *f, const machine_instruction *m,
                                 size_t operand);

static inline bool instruction_is_access(const machine_instruction *m)
{
    return m->role >= ROLE_LOAD && m->role <= ROLE_ATOMIC;
}

/** @return In how many of a loop's rounds it is issued. */
static inline double instruction_share(const machine_instruction *m)
{
    return m->counts_loop ? 1.0 / m->unrolling : 1;
}

/** @return Just past the last instruction of the basic block that goes on from @p first. */
static inline size_t basic_block_end(const lowered_function *f, size_t first)
{
    size_t end = first + 1;
    while (end < f->count && f->instructions[end - 1].role < ROLE_BARRIER &&
           !f->instructions[end].source->is_labelled)
        end++;
    return end;
}
