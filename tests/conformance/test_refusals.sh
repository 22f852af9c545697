#!/usr/bin/env bash
# The runtime returns the errors that the real one returned on an H100.
source tests/conformance/common.sh

recorded=tests/conformance/runtime/refusals.out
run_expecting 1 tests/conformance/runtime/refusals.cu
if grep -q '^NVCC_VERSION=12' "$BUILD_DIR/toolkit.conf"; then
    # It was recorded with CUDA 13, which changed the error for a launch of a bad shape.
    sed -i '/<<</s/cudaErrorInvalidConfiguration/cudaErrorInvalidValue/g' "$out"
fi
expect_output $recorded
