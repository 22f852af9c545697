/** @file packing.h
 *  @brief Moves values between an op's registers and their form in memory, lane after lane. */
#pragma once
#include "sim/exec/machine.h"

/** @return Whether its one register is already laid out so. */
static inline bool is_packed(const memory_details *m)
{
    return m->element_count == 1 && m->element_bytes >= 4;
}

/** Fills @p packed for all the lanes, from the inputs of a store. */
void pack(const frame *f, const op *o, uint8_t *packed);
/** Sets the outputs of a load. It reads @p packed for idle lanes too. */
void unpack(const frame *f, const op *o, lane_mask active, const uint8_t *packed);
