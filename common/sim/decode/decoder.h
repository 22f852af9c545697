/** @file decoder.h
 *  @brief The state and the vocabulary that the files of the decoder share. */
#pragma once
#include "sim/decode/module.h"

enum { MAX_WORDS = 12, MAX_TYPES = 4, MNEMONIC_BYTES = 128 };

/** A register, a constant or an intermediate result, before it has a place in the frame. */
typedef struct {
    uint8_t width;    /**< As in ::slot. */
    bool is_constant; /**< It is #bits. */
    bool is_fixed;    /**< See op::is_fixed. */
    uint64_t bits;
    size_t producer;  /**< Of an intermediate result not yet used: its op, plus 1. */
    uint32_t copy_of; /**< The value that it was last copied from, or 0. */
} value;

/** The latest instructions, which all have one position in the source or none. */
typedef struct {
    uint64_t identity;
    unsigned count, fused_count; /**< The second is of multiply-adds. */
} instruction_run;

/** Of a load that the compiler has moved out of a condition. */
typedef struct {
    ptx_term predicate;             /**< Holds in the lanes that need it; or ::TERM_NONE. */
    const ptx_instruction *made_by; /**< If that comes later. It is then decoded first as well. */
} speculation;

/** Value 0 stands for "none". */
typedef struct {
    function *function;
    const ptx_body *body;
    pool scratch;  /**< Lasts while the function is decoded. */
    value *values; /**< Numbered by slot::offset. */
    size_t value_count;
    uint32_t *register_values;       /**< For each register, and then each upper half: its value. */
    uint32_t *variable_addresses;    /**< For each body variable, its window plus 1. */
    uint32_t recent_constants[1024]; /**< By hash: a value that may be the one sought. */
    slot carry;                      /**< The carry flag, once it is used. */
    const rearrangement **orders;    /**< Those made so far. */
    size_t order_count;
    const ptx_variable *depot; /**< Holds the function's local arrays; or NULL. */
    uint64_t *array_offsets;   /**< Where they start in it. */
    size_t array_count;
    const ptx_instruction *instruction;
    uint32_t instruction_number;
    speculation speculated;
    slot condition; /**< See only_where(). */
    site *site;
    uint64_t identity; /**< A hash of its position and its callers'. */
    instruction_run run;
    char spelling[MNEMONIC_BYTES]; /**< Its mnemonic, cut into #words. */
    const char *words[MAX_WORDS];  /**< Its name, and the modifiers not yet understood. */
    size_t word_count;
    ptx_type types[MAX_TYPES];
    bool failed; /**< It is unsupported. */
} decoder;

#define NO_SLOT ((slot){0})

/** @return Whether the mnemonic is @p name, or that with more modifiers. */
bool instruction_is(const ptx_instruction *instruction, const char *name);
bool take_word(decoder *d, const char *word);
/** Removes the first that is there of the NULL-ended @p words. @return Its index, or -1. */
int take_choice(decoder *d, const char *const *words);
/** Removes a rounding modifier. @return Its mode for fesetround(); by default to nearest. */
int take_rounding(decoder *d);
ptx_space take_space(decoder *d);
/** There are no caches, so hints about them change nothing. */
void take_cache_hints(decoder *d);
/** Removes all modifiers. @return Them, after the name and parted by dots, in @p name. */
const char *take_full_name(decoder *d, char name[MNEMONIC_BYTES]);

/** @return Term @p part of operand @p index. If there is none, the instruction fails. */
const ptx_term *term_at(decoder *d, size_t index, size_t part);
/** @return How many terms operand @p index has; 0 if it is absent. */
size_t term_count(const decoder *d, size_t index);
/** @return The value of @p term, as wide as @p type needs. */
slot read_term(decoder *d, const ptx_term *term, ptx_type type);
slot read_operand(decoder *d, size_t index, ptx_type type);
/** @return The address that is operand @p index, but for the constant that goes to @p offset. */
slot read_pointer(decoder *d, size_t index, ptx_space space, uint64_t *offset);
/** Puts a result of type @p type into the register @p term, under the instruction's guard. */
void write_term(decoder *d, const ptx_term *term, slot result, ptx_type type);
void write_result(decoder *d, slot result, ptx_type type);
/** @return The low or high 64 bits of the 128-bit register @p term, as a register. */
ptx_term half_register(decoder *d, const ptx_term *term, size_t half);
/** Copies @p result to @p target under the instruction's guard. */
void write_slot(decoder *d, slot target, slot result);
/** @return The parameter or local that @p term names, or NULL. */
const ptx_variable *frame_variable(const decoder *d, const ptx_term *term);

slot new_value(decoder *d, ptx_type type);
slot constant_value(decoder *d, ptx_type type, uint64_t bits);
/** Appends an op under the instruction's guard. @return It, valid until the next is added. */
op *add_op(decoder *d, op_kind kind);
/** Limits the ops that follow to lanes for which @p condition holds too; ::NO_SLOT ends that. */
void only_where(decoder *d, slot condition);
void add_input(decoder *d, slot input);
slot add_output(decoder *d, ptx_type type);
slot read_special(decoder *d, special_register which, ptx_type type);
/** @return The type of operand @p index of @p row, of which 0 is the result. */
ptx_type opcode_operand_type(const opcode *row, ptx_type type, size_t index);
/** Appends the opcode of that name; the instruction fails if there is none. @return Its result. */
slot compute_all(decoder *d, const char *name, ptx_type type, const slot in[OPCODE_MAX_INPUTS]);
#define COMPUTE(d, name, type, ...) \
    compute_all(d, name, type, (const slot[OPCODE_MAX_INPUTS]){__VA_ARGS__})
/** Tells the barrier that is operand @p index that so many of the bytes it expects have come. */
void signal_bytes(decoder *d, size_t index, ptx_space space, slot bytes);
void round_latest(decoder *d, int rounding);
/** @return @p number with subnormals flushed to zero, if @p flushes and it is a float. */
slot flush_if(decoder *d, bool flushes, slot number, ptx_type type);
/** @return The low or high element of @p pair, whose elements are of type @p element. */
slot element_of(decoder *d, slot pair, ptx_type element, unsigned half);

typedef struct {
    void (*decode)(decoder *d);
    const char *names[5]; /**< The first words of its mnemonics, and then NULL. */
} instruction_family;

/* Each list ends with a row that is empty. */
extern const instruction_family arithmetic_families[]; /**< Those that are not just one opcode. */
extern const instruction_family conversion_families[];
extern const instruction_family video_families[];
extern const instruction_family matrix_families[];
extern const instruction_family async_families[];
extern const instruction_family texture_families[];
extern const instruction_family memory_families[];  /**< Accesses, fences and addresses. */
extern const instruction_family control_families[]; /**< Branches, calls and synchronisation. */

/** @return The address of byte @p offset of @p object. */
slot local_address(decoder *d, local_object object, uint64_t offset);
void find_local_arrays(decoder *d);
/** @return For each instruction, whether it is left out. Call find_local_arrays() first. */
bool *find_needless_probes(decoder *d);
/** These two decode the instruction if it is of their kind. @return Whether it was. */
bool decode_local_array(decoder *d);
bool decode_probe(decoder *d);

/** @return Which lanes need the present instruction, if it is a load and not all do. */
speculation speculation_find(const decoder *d);

/** Decodes any instruction that is one row of the opcode table. */
void decode_from_table(decoder *d);

/** Sets memory_details::seeds_atomic, memory_details::is_ticket and memory_details::updates_field.
 */
void mark_idioms(function *f, const value *values);
/** @return For each instruction, whether a branch leads back to it. */
const bool *find_loop_heads(pool *memory, const ptx_body *body);
/** @return The instruction whose source line counts for the one at @p index: nearly always itself.
 */
size_t position_giver(const ptx_body *body, const bool *is_loop_head, size_t index);
/** @return Whether the text shows that two accesses have one address. */
bool is_same_place(const function *f, const value *values, const op *load, const op *later);
void find_written_arguments(decoder *d);
/** Sets compute_details::hazard of the op that was just made from @p row. */
void find_hazard(decoder *d, op *o, const opcode *row);
/** Decodes `pmevent`, by which our headers report from a kernel. */
void decode_event(decoder *d);
/** Sets function::stack_bytes. */
void find_stack_use(decoder *d);
/** Sets function::habits, and what each access's value is for. The ops must have their ranks. */
void mark_roles(decoder *d);
void mark_past_barriers(function *f, pool *scratch);
void mark_undisturbed(function *f, pool *scratch);
void rank_ops(function *f, pool *scratch);
void find_fixed_values(decoder *d);
void lay_out_frame(decoder *d);
