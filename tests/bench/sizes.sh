#!/usr/bin/env bash
# sizes.sh LESSON sim|gpu: every version of the lesson's benchmarks is right at awkward sizes.
source tests/commands/common.sh
lesson=$1 backend=$2
[ "$backend" = sim ] || skip_without_gpu

for size in --size=1 --size=33 --scale=0.1 --scale=0.37; do
    expect_status 0 "$WARPUP" bench "$lesson" --solutions --backend "$backend" --format json "$size"
    grep -qE '"status": "(timed|counted)"' "$out" || fail "nothing ran with $size"
done
