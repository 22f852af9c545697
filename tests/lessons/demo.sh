#!/usr/bin/env bash
# demo.sh LESSON BACKEND: the demo runs the reference solutions and draws a picture.
source tests/commands/common.sh
[ "$2" = sim ] || skip_without_gpu
cd "$work"

expect_status 0 "$WARPUP" demo "$1" --solutions --backend "$2" --format json --out 'a picture.svg'
expect_first backend "$2"
[ "$(grep -cE '<(circle|rect|line|path)' 'a picture.svg')" -ge 20 ] || fail 'the picture is empty'
! grep -E '"-?(nan|inf)' 'a picture.svg' || fail 'a shape has no place'
