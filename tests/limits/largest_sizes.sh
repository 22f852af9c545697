#!/usr/bin/env bash
# The solutions of 08/fast-sum and 09/fast-compact are right at the largest sizes of their headers.
source tests/commands/common.sh
skip_without_gpu
expect_status 0 "$NVCC" -O2 -arch=native -Icommon/include -Ilessons/08-reduce-by-key \
    -Ilessons/09-growing-mesh tests/limits/largest_sizes.cu solutions/08-reduce-by-key/fast-sum.cu \
    solutions/09-growing-mesh/fast-compact.cu -L "$CUDA_LIB" -o "$work/largest_sizes"
"$work/largest_sizes"
