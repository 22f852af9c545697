#!/usr/bin/env bash
# Plain C has a real time with or without a GPU, but never beside a wrong result.
source tests/commands/common.sh
copy_course 01-host-particles

expect_status 0 "$WARPUP" bench --backend sim --from "$course/solutions" --size 1000 --format json
[ "$(grep -c '"status": "timed"' "$out")" -eq 6 ] || fail 'expected six versions with a time'
awk -v a="$(first min_ms)" -v b="$(first ms)" -v c="$(first max_ms)" \
    'BEGIN { exit !(0 < a && a <= b && b <= c) }' || fail 'the median is not among the times'

sed -i 's/0\.001f/0.002f/' "$course/solutions/01-host-particles/frame-time.c"
expect_status 1 "$WARPUP" bench --backend sim --solutions --size 1000 --format json
[ "$(grep -c '"status": "wrong"' "$out")" -eq 2 ] || fail 'expected two wrong versions'
[ "$(grep -c '"ms"' "$out")" -eq 2 ] || fail 'expected times for the two right versions alone'
