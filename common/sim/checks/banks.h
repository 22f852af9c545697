/** @file banks.h
 *  @brief How the banks of shared memory divide a warp, for the counters and the time model. */
#pragma once
#include "sim/exec/observer.h"

enum { BANKS = 32, BANK_BYTES = 4 };

static inline bool neighbours_agree(const memory_access *a, unsigned distance, unsigned unit_bytes)
{
    FOR_EACH_LANE (lane, a->active)
        if (a->active & lane_bit[lane ^ distance] &&
            (a->offset[lane] ^ a->offset[lane ^ distance]) >= unit_bytes)
            return false;
    return true;
}

/** Wide accesses are served half or a quarter of a warp at a time; loads twice as many lanes, if
 *  neighbouring ones want the same. @p unit_bytes is for each lane, and at least ::BANK_BYTES. */
static inline unsigned lanes_served_together(const memory_access *a, unsigned unit_bytes)
{
    unsigned count = BANKS * BANK_BYTES / unit_bytes;
    bool is_paired = count < WARP_SIZE && a->op->kind == OP_LOAD &&
                     (neighbours_agree(a, 1, unit_bytes) || neighbours_agree(a, 2, unit_bytes));
    return is_paired ? 2 * count : count;
}
