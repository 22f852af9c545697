/** @file operation.h
 *  @brief A piece of work, such as a launch or a copy, as a stream or a graph holds it. */
#pragma once
#include <cuda_runtime_api.h>

#include "sim/report/routes.h"
#include "sim/source/stack.h"

typedef struct {
    enum cudaGraphNodeType node_type; /**< What it becomes in a graph. */
    /** Does the work, and tells order_touch() of the bytes that it uses. It may be called later,
     *  on another thread, or once for each launch of a graph. */
    cudaError_t (*run)(const void *arguments);
    /** Fills in the member for #node_type. If NULL, asking a node for that is `unsupported`. */
    void (*describe)(const void *arguments, struct cudaGraphNodeParams *out);
    transfer_size (*measure)(const void *arguments); /**< Of a copy or a fill; else NULL. */
} operation_type;

/** It never changes, so nodes and launches share it. */
typedef struct {
    const operation_type *type;
    const char *call; /**< The entry point that made it. */
    const char *what; /**< Its name in findings. */
    host_stack *by;
    unsigned holder_count;
    struct cudaGraphNodeParams *description; /**< Once it has been asked for. */
    _Alignas(16) unsigned char arguments[];
} operation;

/** Copies @p arguments. @return An operation with one holder, and its names yet to be set. */
operation *operation_create(const operation_type *type, const void *arguments, size_t size_bytes);
/** @return @p o, which may be NULL, with one more holder. */
operation *operation_share(operation *o);
/** Accepts NULL. */
void operation_release(operation *o);
/** @return Parameters that live as long as @p o, or NULL if its type cannot tell them. */
struct cudaGraphNodeParams *operation_description(operation *o);
