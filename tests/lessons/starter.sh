#!/usr/bin/env bash
# starter.sh ID: the pristine starter fails, for the reason that its manifest gives.
source tests/commands/common.sh

expect_status 0 "$WARPUP" list "$1" --format json
kind=$(first starter_fails)
expect_status 1 "$WARPUP" check "$1" --starters --backend sim --format json
expect_first kind "$kind"
expect_first score 0
