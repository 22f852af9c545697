/* cub_select.cu: keep_below() by CUB's DeviceSelect::If, for the benchmark. */
#pragma once
#include <stddef.h>

#include "c_linkage.h"

/* With no d_scratch, it only returns how many bytes that needs. */
C_LINKAGE size_t cub_keep_below(unsigned *d_kept, int *d_kept_count, const unsigned *d_words, int n,
                                unsigned limit, void *d_scratch, size_t scratch_bytes);
