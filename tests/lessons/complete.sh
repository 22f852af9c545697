#!/usr/bin/env bash
# complete.sh LESSON: each exercise has three hints, a debrief and two wrong answers, and the lesson
# has two right answers. Other tests try the answers.
source tests/commands/common.sh
lesson=$1

# count_answers FOLDER: sets $right and $wrong.
count_answers() {
    find "$1" -type f \( -name '*.c' -o -name '*.cu' \) -exec head -qn 1 {} + >"$work/heads" || true
    right=$(grep -c '^// Expect passed:' "$work/heads") || true
    wrong=$(($(grep -c '^// Expect [a-z-]*:' "$work/heads" || true) - right))
}

while read -r name; do
    hint_count=$(sed -n "/^\[exercise $name\]/,/^\[/p" "lessons/$lesson/lesson.ini" |
        grep -c '^hint *= *[^ ]') || true
    ((hint_count == 3)) || fail "$lesson/$name has $hint_count hints, not three"
    grep -q '^# Debrief' "solutions/$lesson/$name.md" || fail "$lesson/$name has no debrief"
    count_answers "tests/answers/$lesson/$name"
    ((wrong >= 2)) || fail "$lesson/$name has $wrong wrong answers under tests/answers, and needs two"
done < <(sed -n 's/^\[exercise \(.*\)\].*/\1/p' "lessons/$lesson/lesson.ini")

count_answers "tests/answers/$lesson"
((right >= 2)) || fail "$lesson has $right right answers under tests/answers, and needs two"
