#!/usr/bin/env bash
# starter.sh ID: the pristine starter fails, for the reason that its manifest gives, and with the
# finding that its page shows.
source tests/lessons/common.sh

expect_status 0 "$WARPUP" list "$id" --format json
kind=$(first starter_fails) file=$(first file)
expect_status 1 "$WARPUP" check "$id" --starters --backend sim --format json
expect_first kind "$kind"
expect_first score 0

expect_status 1 "$WARPUP" check "$id" --starters --backend sim
sed 's|\.warpup/starters/|lessons/|; s|/harness/starters/|/|' "$out" >"$work/findings"
blocks text "lessons/$id.md" | sed -n "\|^$file:|,/^\`\`\`/p" | expect_within "$work/findings"
