#!/usr/bin/env bash
# try.sh ID: each alternative works and matters, and the rest of the lesson works beside them.
source tests/commands/common.sh

expect_status 0 "$WARPUP" try "$1" --seeds 2
says 'variants. Each alternative'
# An exercise that shares a file with this one, and not its choices, would fail here.
expect_status 0 "$WARPUP" check "${1%/*}" --solutions --student student-001 --backend sim
