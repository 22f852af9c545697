/** @file module.h
 *  @brief Modules, and their functions decoded for the executor. */
#pragma once
#include "sim/decode/op.h"
#include "sim/memory/addresses.h"
#include "sim/ptx/ptx.h"

/** A `__shared__` array. The one at index i has window i + 1. */
typedef struct {
    char *name;        /**< Mangled. */
    size_t size_bytes; /**< Unless #is_dynamic. */
    size_t alignment;
    bool is_dynamic;  /**< Stands for all `extern` arrays, which are the same memory. */
    bool is_reserved; /**< The driver's. It lies after the dynamic array, and no limit counts it. */
} shared_array;

enum { RESERVED_SHARED_BYTES = 512 };

/** The text of a translation unit. */
typedef struct {
    const char *start;
    size_t length;
} module_source;

typedef struct module {
    ptx_module ptx;
    module_source *units;        /**< By ptx_unit::number. */
    unsigned number;             /**< Part of its functions' addresses. */
    uint64_t *addresses;         /**< Of each variable; the loader sets those in global memory. */
    struct function **functions; /**< For each of ptx_module::functions, once decoded. */
    shared_array *shared;        /**< Those that decoded functions use. */
    size_t shared_count;
    bool lacks_units; /**< Some were linked that have no PTX, and may define what is missing. */
    pool memory;      /**< Owns all of the above. */
} module;

/** A value that every frame of a function holds from the start. */
typedef struct {
    slot at;
    uint64_t bits; /**< What, in every lane. */
} constant;

/** A register of a fragment that the text multiplies before it sets it. */
typedef struct {
    const slot *at;
    const site *site;
} unset_input;

/** What a local window shows of a frame. */
typedef struct {
    size_t offset, size_bytes;
    size_t skew; /**< How far into the window it starts, so that it is aligned as on a card. */
} local_object;

/** How many arguments function::written_arguments can tell of. */
enum { TRACED_ARGUMENTS = 62 };

/** What the race check needs to know of code before it runs. */
typedef enum {
    HABIT_HANDS_OVER = 1,     /**< It has fences, or barriers for a part of a block. */
    HABIT_SWAPS = 2,          /**< It has a compare-and-swap. */
    HABIT_NARROW_ATOMICS = 4, /**< It has atomics whose scope is less than the device. */
} habit;

typedef struct function {
    module *module;
    const ptx_function *source;
    op *ops;
    size_t op_count;
    constant *constants;
    size_t constant_count;
    const op **fixed_ops; /**< See op::is_fixed. */
    size_t fixed_count;
    bool has_steps; /**< See op::steps. */
    unset_input *unset;
    size_t unset_count;
    size_t register_bytes; /**< For a warp. */
    size_t variable_bytes; /**< The first of those, which alone may be read before being set. */
    size_t frame_bytes;    /**< Locals and parameters, for one thread. */
    size_t stack_bytes;    /**< The least that a call takes on a card, for one thread. */
    local_object *locals;  /**< One for each window. */
    size_t local_count;
    size_t *shared; /**< Into module::shared: the arrays that it names. */
    size_t shared_count;
    size_t *callees; /**< Into ptx_module::functions: those that it names. */
    size_t callee_count;
    bool calls_by_pointer;      /**< So it may reach any device function. */
    bool writes_anywhere;       /**< In global memory, as far as can be told. */
    uint64_t written_arguments; /**< Otherwise through these: bit i is the one at byte 8 i. */
    unsigned habits;            /**< A set of ::habit. */
} function;

/** Parses and links @p units, whose text must outlive @p m. Free module::memory even if this fails.
 *  @return False if ptx_module::error says why. */
bool module_open(module *m, const module_source *units, size_t unit_count, unsigned number);

static inline uint64_t module_function_address(const module *m, size_t index)
{
    return FUNCTION_BASE + ((uint64_t)m->number << FUNCTION_MODULE_SHIFT) + index;
}

/** @return Whether a thread can get from one op of @p f to another. */
bool function_leads(const function *f, const op *from, const op *to);

/** Decodes a function that has a body, the first time that it is asked for. It never fails: what
 *  cannot be understood becomes an ::OP_UNSUPPORTED. */
function *module_function(module *m, size_t index);
