/** @file prediction.h
 *  @brief How long a launch would take on a card, and why. See docs/time.md. */
#pragma once
#include <stdint.h>

/** What can limit work. Those from ::RESOURCE_ISSUE to ::RESOURCE_BARRIERS are a processor's. */
typedef enum {
    RESOURCE_LAUNCH,   /**< The fixed cost of starting it. */
    RESOURCE_DISPATCH, /**< The card starts only so many blocks a second. */
    RESOURCE_LATENCY,  /**< Too few warps are resident to fill each other's waits. */
    RESOURCE_ISSUE,
    RESOURCE_FP32,
    RESOURCE_INTEGER,
    RESOURCE_FP64,
    RESOURCE_SPECIAL, /**< Roots, sines, divisions and conversions. */
    RESOURCE_TENSOR,
    RESOURCE_SHARED, /**< Shuffles use it too. */
    RESOURCE_L1,
    RESOURCE_CONSTANT,
    RESOURCE_TEXTURE,
    RESOURCE_BARRIERS,
    RESOURCE_L2,
    RESOURCE_DRAM,
    RESOURCE_ATOMICS, /**< On global memory. */
    RESOURCE_HOST_LINK,
    RESOURCE_COUNT
} resource;

/** What keeps a processor from holding more blocks at once. */
typedef enum { HELD_BY_WARPS, HELD_BY_BLOCKS, HELD_BY_REGISTERS, HELD_BY_SHARED } residence_limit;

/** All zero unless ::SIM_ENV_PREDICT. It is all 64-bit numbers, and is reported as such. */
typedef struct {
    uint64_t total_ns;                    /**< As two events around it alone would show. */
    uint64_t resource_ns[RESOURCE_COUNT]; /**< If that were all that it needed. */
    uint64_t limit;                       /**< The ::resource that needs longest. */
    uint64_t registers;                   /**< For each thread; 0 if ptxas did not say. */
    uint64_t spill_bytes, local_bytes;    /**< Likewise. The second includes the first. */
    uint64_t block_count, block_threads;
    uint64_t resident_blocks, resident_warps; /**< That one processor can hold. */
    uint64_t most_warps;                      /**< Of any kernel. Occupancy is the ratio. */
    uint64_t held_by;                         /**< A ::residence_limit. */
    uint64_t fp32_operations, fp64_operations, tensor_operations; /**< A multiply-add is two. */
    uint64_t l2_bytes, dram_bytes;
} prediction;

enum { PREDICTION_WORDS = sizeof(prediction) / sizeof(uint64_t) };

/** @return The word for @p r in JSON. */
static inline const char *resource_name(resource r)
{
    static const char *const names[RESOURCE_COUNT] = {
        "launch",       "block-dispatch", "latency", "issue",
        "fp32",         "integer",        "fp64",    "special-functions",
        "tensor-cores", "shared-memory",  "l1",      "constant-memory",
        "texture",      "barriers",       "l2",      "dram",
        "atomics",      "host-link"};
    return names[r];
}
