#!/usr/bin/env bash
# No limit of the sandbox fails right code: every reference solution gets full marks in it.
source tests/commands/common.sh

mkdir "$work/nothing"
"$WARPUP" grade --one "$work/nothing" --lessons 01 >"$out" 2>&1 || true
if grep 'cannot be confined' "$out"; then
    exit 77
fi
expect_status 0 "$WARPUP" grade --one solutions
exercise_count=$(cat lessons/*/lesson.ini | grep -c '^\[exercise ')
says "$exercise_count of $exercise_count passed"
