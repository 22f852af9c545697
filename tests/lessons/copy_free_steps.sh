#!/usr/bin/env bash
# Lesson 10's fast program, run as its README says, agrees with the C original. It allocates and
# copies no more for all its steps than for none.
source tests/commands/common.sh
lesson='10-linear-quadtree'
copy_course "$lesson"
cp "solutions/$lesson"/fast-*.cu "$course/lessons/$lesson/"
cd "$course/lessons/$lesson"

# With no -r, read joins lines that end in a backslash.
# shellcheck disable=SC2162
read -a words < <(sed -n '/^warpup run .*fast-main.cu/,$p' README.md) || fail 'README.md has no command'

# run_and_count NAME: keeps the totals of the profile in $work/NAME.
run_and_count() {
    expect_status 0 "$WARPUP" run --report "$work/report" "${words[@]:2}"
    says '600 of 600 discs agree'
    sed -n '/^  "profile": /,/"lines": /p' "$work/report" >"$work/$1"
}

run_and_count all-steps
sed -i 's/STEP_COUNT = [0-9]*/STEP_COUNT = 0/' heap.h
run_and_count no-steps

expect_first launches 0 "$work/no-steps"
(($(first launches "$work/all-steps") > 0)) || fail 'the steps launched nothing'
for counter in allocations copies bytes_to_device bytes_to_host bytes_on_device; do
    want=$(first $counter "$work/no-steps")
    [ -n "$want" ] || fail "the profile has no $counter"
    expect_first $counter "$want" "$work/all-steps"
done
