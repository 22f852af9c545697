#!/usr/bin/env bash
# A correct program prints what it printed on an H100, and has no finding.
source tests/conformance/common.sh

run_expecting 0 "$1"
expect_recorded "${1%.cu}.out"
