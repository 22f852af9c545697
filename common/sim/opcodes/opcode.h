/** @file opcode.h
 *  @brief The table of instructions that only compute. A new one is a function, a row and a line
 *         in the instruction test. */
#pragma once
#include "sim/opcodes/step.h"
#include "sim/ptx/types.h"

typedef enum {
    FLOW_MIXES, /**< Any bit of an input may change any bit of it. */
    FLOW_BITS,  /**< It moves, masks or chooses bits. */
} opcode_flow;

typedef struct {
    const char *name; /**< Without types, rounding, a float's `.sat` and mostly `.ftz`. */
    unsigned types;   /**< The set of types that it serves. */
    step_function *
        run; /**< Computes all 32 lanes, whatever the idle ones hold. Its output may be an input. */
    /** The result, then each input: `t` the instruction's type, `p` a predicate, `1`, `2`, `4` or
     *  `8` that many bytes. */
    const char *operands;
    opcode_flow flow; /**< For the tracking of undefined data. */
} opcode;

/* Each table ends with a row that has no name. Names that begin with `_` are steps into which the
 * decoder splits an instruction. */
extern const opcode integer_opcodes[];
extern const opcode bit_opcodes[]; /**< Moves, logic, shifts and bit fields. */
extern const opcode float_opcodes[];
extern const opcode compare_opcodes[];
extern const opcode convert_opcodes[];
extern const opcode video_opcodes[];

const opcode *opcode_find(const char *name, ptx_type type);
