#!/usr/bin/env bash
# Versions whose kernels launch kernels are checked and counted on the simulator.
source tests/commands/common.sh
expect_status 0 "$WARPUP" bench 16/tree --solutions --backend sim --size 5003 --format json
never_says 'the simulator cannot run it'
[[ $(grep -c '"status": "counted"' "$out") == 3 ]] || fail 'expected three versions to be counted'
