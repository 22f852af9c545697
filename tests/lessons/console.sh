#!/usr/bin/env bash
# console.sh ID: the command in the page's console block works in the lesson's folder, and prints
# what the block shows.
source tests/lessons/common.sh
blocks console "lessons/$id.md" >"$work/block"

# With no -r, read joins lines that end in a backslash.
# shellcheck disable=SC2162
{ read _ && read _ command && sed 's/ \.\.\.$//' >"$work/shown"; } <"$work/block" ||
    fail "the page of $id has no command"
cd "lessons/${id%/*}"
PATH=${WARPUP%/*}:$PATH expect_status 0 bash -c "$command"
cat "$out" "$err" >"$work/printed"
expect_within "$work/printed" <"$work/shown"
