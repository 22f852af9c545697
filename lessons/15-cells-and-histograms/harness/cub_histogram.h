/* count_bytes() by CUB. Given no scratch memory, it only returns how many bytes of it are needed.
 */
#pragma once
#include <stddef.h>

#include "c_linkage.h"

C_LINKAGE size_t count_bytes_by_cub(int *d_bins, const unsigned char *d_bytes, int n,
                                    void *d_scratch, size_t scratch_bytes);
