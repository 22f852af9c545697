/** @file step.h
 *  @brief Work that runs with no loop round it: each step ends by jumping to the next. */
#pragma once
#include "sim/opcodes/lanes.h"

enum { OPCODE_MAX_INPUTS = 4 };

struct op;
struct op_step;
struct stepping; /**< The executor's: who is running. Opcodes only hand it on. */

/** @return The step that did not go on. */
typedef const struct op_step *step_function(const struct op_step *s, uint8_t *registers,
                                            struct stepping *by);

typedef struct op_step {
    step_function *run;
    uint32_t out, in[OPCODE_MAX_INPUTS]; /**< Offsets among the registers. */
    const struct op *op;                 /**< That it is a part of. */
} op_step;

/** Begins the definition of a ::step_function. */
#define STEP(name) const op_step *name(const op_step *s, uint8_t *registers, struct stepping *by)
/** The register that is a member of the present step. */
#define OPERAND(member) ((lanes *)(void *)(registers + s->member))
/** Ends a step. The compiler makes a jump of it. */
#define GO_ON return s[1].run(s + 1, registers, by)

/** Does nothing, and does not go on. */
step_function step_stop;

/** Runs one opcode. */
static inline void step_run_alone(op_step alone, uint8_t *registers)
{
    op_step both[2];
    both[0] = alone;
    both[1].run = step_stop;
    alone.run(both, registers, 0);
}
