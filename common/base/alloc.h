/** @file alloc.h
 *  @brief Allocation of small bookkeeping data, and arrays that grow.
 *
 *  These never return NULL: when the machine is out of memory they say so and exit with status 3.
 *  The caller frees. Use plain malloc or mmap for a size that the user chooses. */
#pragma once
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/** Appends one zeroed element to @p items, which holds @p count, and gives its address.
 *  The array must start as NULL and be grown only by this macro. Release it with free(). */
#define ARRAY_PUSH(items, count)                                                   \
    ((items) = alloc_grow((items), (size_t)(count), sizeof(__typeof__(*(items)))), \
     &(items)[(count)++])

/** @return @p block, which some allocator gave, unless it is NULL. */
void *alloc_or_exit(void *block);
void *alloc_zeroed(size_t count, size_t element_bytes);
/** Zeroed too. The size must be a multiple of the alignment. */
void *alloc_aligned(size_t alignment, size_t size_bytes);
/** @return @p block resized to @p count elements, of which new ones are not cleared. */
void *alloc_resize(void *block, size_t count, size_t element_bytes);
char *alloc_string(const char *string);
char *alloc_substring(const char *string, size_t length);
/** For ARRAY_PUSH() only. */
void *alloc_grow(void *items, size_t count, size_t element_bytes);
