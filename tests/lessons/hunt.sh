#!/usr/bin/env bash
# hunt.sh ID STAGE...: the commands on the page, run on the student's file at each stage, print what
# the page and the debrief show. A stage is `starter`, `solution` or the name of a test answer.
source tests/lessons/common.sh
blocks console "lessons/$id.md" "solutions/$id.md" >"$work/shown"
expect_status 0 "$WARPUP" init "$work/space" --lessons "$id"
file=$work/space/lessons/$id.cu

for stage in "${@:2}"; do
    case $stage in
    starter) cp ".warpup/starters/$id.cu" "$file" ;;
    solution) cp "solutions/$id.cu" "$file" ;;
    *) tests/lessons/answers.py "$id/$stage" --print >"$file" ;;
    esac
    sed -n 's/^\$ warpup //p' "$work/shown" | sort -u | while read -ra words; do
        (cd "${file%/*}" && "$WARPUP" "${words[@]}" </dev/null 2>&1) || true
    done >>"$out"
done
# An answer has lost its comments, so its lines have other numbers than a student's.
sed -E '/^\$/d; s/^[a-z-]+\.cu:[0-9]+//' "$work/shown" | expect_within "$out"
