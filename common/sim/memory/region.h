/** @file region.h
 *  @brief A stretch of simulated memory that knows which of its bytes are defined. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** A byte's mark. Higher ones are undefined too, and say where the value came from. */
enum { MARK_NEVER_WRITTEN = 0, MARK_DEFINED = 1 };

/** An allocation, a block's shared memory, or a warp's locals. */
typedef struct {
    uint8_t *bytes;
    uint8_t
        *marks; /**< One for each byte; NULL where the host writes unobserved, or none are kept. */
    size_t size_bytes;
    size_t defined_bytes; /**< So many at the start are known to be. See region_doubt(). */
} region;

/** Anything smaller comes from the heap. */
enum { SMALLEST_MAPPING_BYTES = 256 << 10 };

uintptr_t page_of(uintptr_t address);
/** @return The lower of the process's limits on data and on addresses, or SIZE_MAX. */
size_t pages_limit_bytes(void);
/** @return Zeroed memory that costs nothing until it is touched. With none, it exits with 3. */
void *pages_require(size_t size_bytes);
/** Accepts NULL. */
void pages_release(void *pages, size_t size_bytes);

/** Makes a region that was never written. @return False if the host has no room. */
bool region_create(region *r, size_t size_bytes);
void region_destroy(region *r);
/** Comes before any mark from @p offset on is set to anything but ::MARK_DEFINED. */
static inline void region_doubt(region *r, size_t offset)
{
    r->defined_bytes = offset < r->defined_bytes ? offset : r->defined_bytes;
}
/** Raises region::defined_bytes, by looking at up to @p limit_bytes more. */
void region_survey(region *r, size_t limit_bytes);
void region_define(region *r, size_t offset, size_t size_bytes);
void region_write(region *r, size_t offset, const void *from, size_t size_bytes);
/** Copies bytes with their marks. The ranges may overlap. */
void region_copy(region *to, size_t to_offset, const region *from, size_t from_offset,
                 size_t size_bytes);
