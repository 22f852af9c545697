#!/usr/bin/env bash
# The runtime returns the errors that the real one returned on an H100.
source tests/conformance/common.sh

run_expecting 1 tests/conformance/runtime/refusals.cu
expect_recorded tests/conformance/runtime/refusals.out
