/** @file blas.h
 *  @brief What cuBLAS's entry points share. Its own headers are not needed, so a toolkit may lack
 * them. */
#pragma once
#include "sim/libraries/objects.h"

typedef enum {
    BLAS_SUCCESS = 0,
    BLAS_NOT_INITIALIZED = 1,
    BLAS_ALLOC_FAILED = 3,
    BLAS_INVALID_VALUE = 7,
    BLAS_ARCH_MISMATCH = 8,
    BLAS_MAPPING_ERROR = 11,
    BLAS_EXECUTION_FAILED = 13,
    BLAS_INTERNAL_ERROR = 14,
    BLAS_NOT_SUPPORTED = 15,
    BLAS_LICENSE_ERROR = 16,
} blas_status;

enum { BLAS_PLAIN, BLAS_TRANSPOSED, BLAS_CONJUGATE_TRANSPOSED };

typedef struct {
    cudaStream_t stream;
    int scalars_are_on_device, allows_atomics, math_mode, processor_target;
} blas_context;

#define BLAS_TRY(step)                    \
    do {                                  \
        blas_status blas_result = (step); \
        if (blas_result != BLAS_SUCCESS)  \
            return blas_result;           \
    } while (0)

/** Defines the entry point `name` with that suffix. Its parameters follow the handle, and @p result
 *  may use them and the context `h`. */
#define BLAS_ENTRY(name, suffix, result, ...)                    \
    EXPORTED blas_status name##suffix(void *handle, __VA_ARGS__) \
    {                                                            \
        LIBRARY_CALL(#name);                                     \
        blas_context *h = library_object(LIBRARY_BLAS, handle);  \
        return h ? (result) : BLAS_NOT_INITIALIZED;              \
    }

/** Most calls exist for `int` and for `int64_t`, and for four types of element. */
#define BLAS_WIDTHS(DEFINE, ...) DEFINE(int, , __VA_ARGS__) DEFINE(int64_t, _64, __VA_ARGS__)
#define BLAS_TYPES(DEFINE)             \
    BLAS_WIDTHS(DEFINE, S, CUDA_R_32F) \
    BLAS_WIDTHS(DEFINE, D, CUDA_R_64F) \
    BLAS_WIDTHS(DEFINE, C, CUDA_C_32F) BLAS_WIDTHS(DEFINE, Z, CUDA_C_64F)

/** Reports a `bad-argument`. @return @p status. */
blas_status blas_refuse(blas_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/** Refuses a leading dimension below the rows, and explains the layout. @return @p status. */
blas_status blas_refuse_leading(blas_status status, const operand *x);

enum { ALPHA = 1, BETA };

/** One call, as a stream holds it. Set #a, #b and #c as far as it has them, and `name`, `address`
 * and `type` of its scalars. */
typedef struct blas_job {
    /** Is called for each member of the batch, with the operands open. @return The result, if any.
     */
    number (*compute)(const struct blas_job *);
    operand a, b, c;
    uint8_t factor_of[3];  /**< ::ALPHA or ::BETA, if #a, #b or #c is not read when that is zero. */
    int64_t extra_members; /**< Of a batch, after the first. */
    operand scalars[2], result;
    number alpha, beta;
    bool is_product; /**< Of two matrices. */
    bool scalars_are_on_device;
    number *host_result; /**< Where the caller waits for it. */
} blas_job;

operand blas_scalar(const char *name, const void *pointer, cudaDataType type);
operand blas_output(operand x);
/** Issues @p job to the handle's stream, and waits if its result is for the host. */
blas_status blas_issue(const blas_context *h, blas_job job);
