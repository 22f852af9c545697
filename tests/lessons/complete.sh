#!/usr/bin/env bash
# complete.sh LESSON: each exercise has three hints, a debrief and two wrong answers, and the lesson
# has two right answers. Every answer still fits its solution; other tests run them.
source tests/commands/common.sh
lesson=$1
expect_status 0 tests/lessons/answers.py "$lesson" --list
[[ $lesson =~ ^(0|10-) ]] || grep -q '^edition *= *[2-9]' "lessons/$lesson/lesson.ini" ||
    fail "$lesson needs 'edition = 2' under its title, or it joins assignments that were set before it"

while read -r name; do
    hint_count=$(sed -n "/^\[exercise $name\]/,/^\[/p" "lessons/$lesson/lesson.ini" |
        grep -c '^hint *= *[^ ]') || true
    ((hint_count == 3)) || fail "$lesson/$name has $hint_count hints, not three"
    grep -q '^# Debrief' "solutions/$lesson/$name.md" || fail "$lesson/$name has no debrief"
    wrong=$(grep "^$lesson/$name/" "$out" | grep -vc ' passed$') || true
    ((wrong >= 2)) || fail "$lesson/$name has $wrong wrong answers under tests/answers, and needs two"
done < <(sed -n 's/^\[exercise \(.*\)\].*/\1/p' "lessons/$lesson/lesson.ini")

cut -c 67- "lessons/$lesson/harness/starters.sha256" >"$work/listed" ||
    fail "$lesson lists no starter. Run: warpup try $lesson --new-starter"
"$WARPUP" list "$lesson" --format json | sed -n "s|^ *\"file\": \"lessons/$lesson/\(.*\)\",|\1|p" |
    grep -vxFf "$work/listed" && fail "those starters are not listed. Run: warpup try ID --new-starter"

right=$(grep -c ' passed$' "$out") || true
((right >= 2)) || fail "$lesson has $right right answers under tests/answers, and needs two"
