#!/usr/bin/env bash
# compare does not advise -fmad=false where it was given.
source tests/commands/common.sh
name=12-finding-mistakes/fused-multiply-add
original=lessons/$name.original.c port=.warpup/starters/$name.cu
options=(-DWHOLE_PROGRAM -Ilessons/12-finding-mistakes)

# Sentences are broken to fit the screen.
joined() {
    cat "$out" "$err" | tr -s ' \n' ' '
}

expect_status 1 "$WARPUP" compare "$original" "$port" "${options[@]}" -fmad=false
[[ $(joined) == *'The port fuses nothing'* ]] || fail 'expected other advice'
never_says -fmad=false

echo 'Of a program that is built already, it cannot know.'
expect_status 0 "$WARPUP-nvcc" "$port" "${options[@]}" -fmad=false -o "$work/port"
expect_status 1 "$WARPUP" compare "$original" "$work/port" "${options[@]}"
[[ $(joined) == *'build the port with -fmad=false'* ]] || fail 'expected the advice'
