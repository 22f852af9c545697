#!/usr/bin/env bash
# A program with one mistake gets its kind and line, and its mended twin gets nothing.
source tests/conformance/common.sh

run_expecting 1 --instruction-limit 20000000 --host-limit 3 "$1"
expect_fault "$1" "$2"
run_expecting 0 -DFIXED "$1"
expect_output <(echo ok)
