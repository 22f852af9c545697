#!/usr/bin/env bash
# recorded.sh ID: the sessions on the page and in the debrief were recorded on a card, from the
# files as they are now.
source tests/lessons/common.sh
cat "lessons/${id%/*}/recorded/${id#*/}"*.txt >"$work/records"

# A student may have changed the starter in this clone.
grep -E '^[0-9a-f]{64} ' "$work/records" | sed "s|lessons/$id.cu|.warpup/starters/$id.cu|" |
    sha256sum --check --quiet || fail "a file has changed since. Run harness/record.sh on a card"
blocks console "lessons/$id.md" "solutions/$id.md" | expect_within "$work/records"
