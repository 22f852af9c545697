#!/bin/bash
# On an idle card, prints what recorded/CARD.tsv holds: each case's time in three runs.
set -euo pipefail
cd "$(dirname "$0")"
built=$(mktemp -d)
trap 'rm -rf "$built"' EXIT
mkdir "$built/seen" "$built/held-out"
programs=(seen/*.cu held-out/*.cu)
printf '%s\n' "${programs[@]}" |
    xargs -P "$(nproc)" -I{} nvcc -O2 -arch=native -DRUNS=21 {} -o "$built/{}.run"
for run in 1 2 3; do
    for program in "${programs[@]}"; do
        "$built/$program.run" | sed "s|^|$program\t|"
    done >"$built/$run"
done
printf 'program\tcase\tfirst_us\tsecond_us\tthird_us\n'
paste "$built/1" <(cut -f3 "$built/2") <(cut -f3 "$built/3")
