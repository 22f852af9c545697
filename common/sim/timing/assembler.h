/** @file assembler.h
 *  @brief Asks NVIDIA's assembler what a kernel would need on the card. */
#pragma once
#include "sim/decode/module.h"

/** For one thread. All are 0 if ptxas refuses the kernel or cannot be run. */
typedef struct {
    unsigned registers;
    unsigned frame_bytes; /**< In local memory: arrays, and what is spilled. */
    unsigned spill_store_bytes, spill_load_bytes; /**< Of the instructions, each counted once. */
} thread_needs;

/** Runs ptxas, which takes from 20 ms to a few seconds. @return What it says of the kernel. */
const char *assembler_run(pool *memory, const function *entry);
/** @p f is that kernel, or a function that it calls. Such a one spills the registers that it must
 *  give back as they were, and has no count of its own. */
thread_needs assembler_needs(const char *said, const function *f);
