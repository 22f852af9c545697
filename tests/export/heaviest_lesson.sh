#!/usr/bin/env bash
# The Gradescope bundle sets itself up from nothing, and then grades lesson 08, with files that it
# has never compiled, within the 768 MB and five CPU-minutes of Gradescope's smallest container.
source tests/export/machine.sh
if [[ $("$NVCC" --version) != *'release 13.0,'* ]]; then
    echo 'Skipped: the bundle would fetch CUDA 13.0, and its machine has no network.'
    exit 77
fi

expect_status 0 "$WARPUP" export gradescope --lessons 08 --time-limit 2400 --out "$work/bundle.zip"
make_gradescope_image "$work/bundle.zip"
expect_status 0 on_machine bash /autograder/source/setup.sh
ship_image

for file in solutions/08-*/*.cu; do
    { echo '// Handed in by student-001.' && cat "$file"; } >"$machine/autograder/submission/${file##*/}"
done
launcher=(python3 tests/export/measure.py 768000000 "$work/used.json")
expect_status 0 on_machine env -C /autograder ./run_autograder
cat "$work/used.json"
expect_json "$machine/autograder/results/results.json" \
    "len(r['tests']) >= 5 and all(t['status'] == 'passed' for t in r['tests'])"
# One compile of Thrust is known to take more than the lower bounds, so they test the measuring.
expect_json "$work/used.json" "300e6 < r['peak_bytes'] < 768e6 and 10 < r['cpu_seconds'] < 300"
