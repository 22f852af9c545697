/** @file operand.h
 *  @brief An array in device memory that a library's call reads or writes, with a kernel's checks.
 */
#pragma once
#include "sim/libraries/element.h"
#include "sim/runtime/api.h"

/** Begins an entry point that its header renames, under the name that the user wrote. */
#define LIBRARY_CALL(name) \
    __attribute__((cleanup(api_leave), unused)) const api_state api_outer = api_enter(name)

/** Element (i, j) lies `i * row_step + j * column_step` elements after the first. A vector is one
 *  column. With a negative step, #address is that of the last element, as in BLAS. */
typedef struct {
    const char *name;   /**< The parameter's, such as "A"; NULL if there is no such operand. */
    const char *advice; /**< For a pointer to the host's memory, or NULL for the usual. */
    uint64_t address;
    cudaDataType type;
    int64_t rows, columns, row_step, column_step;
    int64_t batch_step; /**< Elements from one member of a batch to the next. */
    bool is_table;      /**< #address is that of the members' pointers. */
    bool is_matrix, is_transposed, is_conjugated;
    bool is_read, is_written;
    bool is_moved;          /**< It is only copied, with whatever is undefined in it. */
    uint8_t *bytes, *marks; /**< Of the first element, once it is open. */
    uint64_t first_address; /**< Likewise. */
} operand;

operand operand_vector(const char *name, const void *pointer, cudaDataType type, int64_t count,
                       int64_t step);
/** Finds that member of the batch in memory, reports what is wrong with it, and notes its use by
 *  the running operation. A mistake that would fault on a card sets device::error.
 *  @return Whether it can be used. */
bool operand_open(operand *x, int64_t member);
/** Marks an open operand that is written as defined. Call it once all have been opened. */
void operand_define(const operand *x);
/** Tells the observers what an open operand now holds, if it was written. */
void operand_close(const operand *x);

/** @return How many bytes of one member are read, and written. */
static inline double operand_traffic(const operand *x)
{
    return (x->name ? x->is_read + x->is_written : 0) * (double)x->rows * (double)x->columns *
           (double)element_bytes(x->type);
}

/** @return How many bytes element (i, j), after any transposition, lies from the first. */
static inline int64_t operand_offset(const operand *x, int64_t i, int64_t j)
{
    int64_t index = x->is_transposed ? j * x->row_step + i * x->column_step
                                     : i * x->row_step + j * x->column_step;
    return index * (int64_t)element_bytes(x->type);
}

/** @return Zero if the operand is not read. */
static inline number operand_get(const operand *x, int64_t i, int64_t j)
{
    number value =
        x->is_read ? element_load(x->type, x->bytes + operand_offset(x, i, j)) : (number){0};
    return (number){value.real, x->is_conjugated ? -value.imaginary : value.imaginary};
}

static inline void operand_set(const operand *x, int64_t i, int64_t j, number value)
{
    element_store(x->type, x->bytes + operand_offset(x, i, j), value);
}
