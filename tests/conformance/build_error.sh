#!/usr/bin/env bash
# A file that does not build gets the compiler's words and a plain explanation, at the right line.
source tests/conformance/common.sh

if grep -qx '// Needs CUDA 13.' "$1" && is_cuda_12; then
    echo "skipped: it builds with CUDA 12"
    exit 77
fi
run_expecting 1 "$1"
expect_fault "$1" build-error
while read -r words; do
    grep -qF -- "$words" "$report" || fail "expected the words: $words"
done < <(sed -n 's|^// Says: ||p' "$1")
