/* What the last exercise of lesson 09 must provide. */
#pragma once
#include <stddef.h>

#include "c_linkage.h"

/* original.c: copies to `kept`, in their order, the words that are less than `limit`. Returns how
 * many those are. */
C_LINKAGE int keep_below_on_cpu(unsigned *kept, const unsigned *words, int n, unsigned limit);

/* fast-compact.cu: how much scratch memory keep_below() needs for n words. */
C_LINKAGE size_t keep_scratch_bytes(int n);

/* fast-compact.cu: as keep_below_on_cpu(), with everything on the device, the count too. n is any
 * int from 0 up. d_kept has room for n words, and what follows the kept ones does not matter. It
 * does not overlap d_words, and either may start at any word of an allocation. d_scratch comes from
 * cudaMalloc, and holds rubbish at first. Blocks may start in any order, and few at a time. */
C_LINKAGE void keep_below(unsigned *d_kept, int *d_kept_count, const unsigned *d_words, int n,
                          unsigned limit, void *d_scratch);
