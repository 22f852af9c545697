#!/usr/bin/env bash
# A file that does not build gets the compiler's words and a plain explanation, at the right line.
source tests/conformance/common.sh

run_expecting 1 "$1"
expect_fault "$1" build-error
while read -r words; do
    grep -qF -- "$words" "$report" || fail "expected the words: $words"
done < <(sed -n 's|^// Says: ||p' "$1")
