/** @file difference.h
 *  @brief Puts into words how the port's elements of a checkpoint differ from the original's. */
#pragma once
#include "base/pool.h"
#include "comparison/tolerance.h"

/** @return Element @p index of @p elements, with enough digits to tell the two sides apart. */
const char *difference_show(pool *p, const array_pair *a, const void *elements, size_t index);
/** Appends whole lines: expected beside actual from element @p first, the first wrong one; how many
 *  are wrong; and what those have in common. @p is_unfused is compare_request::is_unfused. */
void difference_describe(pool *p, text *out, const char *name, const array_pair *a, size_t first,
                         bool is_unfused);
