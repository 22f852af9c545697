#!/usr/bin/env bash
# page.sh ID: the exercise has a page and a debrief, whose code is real.
source tests/lessons/common.sh
lesson=${id%/*}
page=lessons/$id.md debrief=solutions/$id.md

[ -s "$debrief" ] || fail "$debrief is missing"
word_count=$(sed "/^\`\`\`/,/^\`\`\`/d" "$page" | wc -w)
((word_count >= 400 && word_count <= 900)) || fail "$page has $word_count words, not 400 to 900"

shopt -s nullglob globstar
cat {lessons,solutions,.warpup/starters}/"$lesson"/**/*.{c,h,cu,cuh} common/{include/*,primitives/*.h} >"$work/code"
cat /dev/null tests/answers/"$lesson"/*.txt >>"$work/code" # Lines that a page has the student add.
blocks 'c|cuda' "$page" "$debrief" | expect_within "$work/code"
