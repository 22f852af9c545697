#!/usr/bin/env bash
# Requests, sectors and bank conflicts equal what Nsight Compute counted on an H100.
source tests/conformance/common.sh

for patterns in tests/conformance/counters/{access,shared}-patterns; do
    run_expecting 0 "$patterns.cu"
    read -ra keys <"$patterns.tsv"
    diff <(tail -n +2 "$patterns.tsv") <(launches "${keys[@]}") || fail "$patterns.tsv differs"
done
