/** @file kernel.h
 *  @brief Loading a module onto the device, and preparing its kernels to be launched. */
#pragma once
#include "sim/decode/function.h"

/** Where a shared array lies in a block's shared memory. */
typedef struct {
    size_t offset;     /**< Its start. */
    size_t size_bytes; /**< 0 if the kernel does not use it, or it is the dynamic one. */
} shared_placement;

/** A kernel with all that it can call decoded. */
typedef struct {
    function *entry;            /**< Its own code. */
    char *name;                 /**< As its author wrote it. */
    shared_placement *shared;   /**< For each of module::shared that existed when it was made. */
    size_t shared_count;        /**< Of #shared. */
    size_t static_shared_bytes; /**< The dynamic array begins here. */
    bool has_fence;             /**< So its threads may hand data to each other. */
    bool writes_anywhere;       /**< See function::writes_anywhere. */
    char *defect;               /**< Why the real assembler would refuse it, or NULL. */
} kernel;

/** Parses a module and allocates its variables. @p source must live for ever, as the module does.
 *  @return The module; if its ptx_module::error is set, it cannot be used. */
module *module_load(const char *source, size_t length);
/** @return The module that holds the function at @p address, or NULL. Sets @p index. */
module *module_of_function(uint64_t address, size_t *index);
/** @return The kernel with that index, prepared. It lives for ever. */
kernel *kernel_prepare(module *m, size_t index);
