#!/usr/bin/env bash
# The whole command without a GPU: whose code runs, what is shown, and what is never shown.
source tests/commands/common.sh
copy_course 02-first-kernel
lesson=$course/lessons/02-first-kernel
solution=$course/solutions/02-first-kernel/bounds-guard.cu

# benchmark [SECTIONS]: the lesson's only benchmark has these versions before the solution.
benchmark() {
    printf '%s\n' 'version = 1' '[benchmark fall]' 'title = Fall' 'size = 1000000' 'unit = drops' \
        'small-size = 1024' 'device-bytes = 12' 'host-bytes = 36' '[version c]' 'title = Loop' \
        'role = original' "$@" '[version thread-each]' 'title = Kernel' 'uses = bounds-guard' \
        >"$lesson/harness/bench.ini"
}

bench() {
    expect_status "$1" "$WARPUP" bench --backend sim "${@:2}"
}

# expect_row NAME KEY VALUE, of the JSON in $out.
expect_row() {
    sed -n "/^        {/h; /^          /H; /^        }/{x; /\"name\": \"$1\"/p}" "$out" >"$work/row"
    expect_first "$2" "$3" "$work/row"
}

benchmark
bench 0 --out "$work/chart.svg"
says 'no GPU'
says 'skipped: bounds-guard is not begun'
grep -q 'no GPU' "$work/chart.svg" || fail 'the chart does not say that there was no GPU'
! grep -qE '\bms\b' "$out" "$work/chart.svg" || fail 'a time is shown'

# 32 warps each load two floats and store one, of 32 particles that lie in 12 sectors.
bench 0 --solutions --format json
expect_first device 'no GPU'
expect_row thread-each load_sectors 768
expect_row thread-each store_sectors 384
never_says '"ms"'
never_says 'your-'

# A prediction says that it is one wherever it is shown, and has none of a measurement's keys.
bench 0 --solutions --card H200 --size 4096 --format json
cp "$out" "$work/predicted.json"
expect_first predicted_for 'NVIDIA H200'
expect_row thread-each status counted
says '"predicted_ms": 0.0'
! grep -qE '"(ms|speedup|ratio|timed)"' "$out" || fail 'a prediction looks measured'
expect_status 0 "$WARPUP" bench --show "$work/predicted.json" --format json
expect_same "$out" "$work/predicted.json"
expect_status 0 "$WARPUP" bench --show "$work/predicted.json" --out "$work/chart.svg"
says 'predicted us'
says 'predicted for the NVIDIA H200'
grep -q 'Predicted, not measured' "$work/chart.svg" || fail 'the chart does not say so'
sed '/"no_gpu"/d' "$work/predicted.json" >"$work/mixed.json"
refused 'both measured and predicted' bench --show "$work/mixed.json"
refused 'nor a file' bench --card gone.ini

# 80% of a MiB holds 69905 particles of 12 bytes.
bench 0 --solutions --size 200002 --memory 1
says '50000 drops (shrunk to fit the memory)'

{ echo '// Begun.' && cat .warpup/starters/02-first-kernel/bounds-guard.cu; } >"$lesson/bounds-guard.cu"
bench 0
says 'skipped: bounds-guard fails its check (wrong-result)'

# This passes its check, whose cases are smaller, and defines the very names that the solution does.
sed '/^void fall_any_count/{n; s/$/ n = n < 140000 ? n : 140000;/}' "$solution" \
    >"$lesson/bounds-guard.cu"
bench 0 --format json
expect_row your-thread-each status counted
bench 1 --size 140001 --format json
expect_row thread-each status counted
expect_row your-thread-each status wrong
expect_row your-thread-each load_sectors ''
says 'float 420001 of the particles'

# A version that ends the process, in any way, takes no other with it.
stand_in() {
    printf '%s\n' '#include <stdlib.h>' '#include "particles.h"' \
        "void fall_any_count(Particle *d_particles, int n, float frame_ms) { $2 }" >"$lesson/$1.c"
    sections+=("[version $1]" "title = $1" 'entry = thread_each' "link = lessons/${lesson##*/}/$1.c")
}
sections=('[version unlinked]' 'title = Unlinked' 'entry = thread_each')
stand_in idle ''
stand_in quits 'exit(0);'
stand_in touches 'd_particles->y = 0;'
stand_in broken 'syntax error'
benchmark "${sections[@]}" '[version card]' 'title = Card' 'gpu-only = yes' \
    '[version blas]' 'title = BLAS' 'library = cublas' \
    '[version slow]' 'title = Slow' 'role = original' 'entry = c' 'largest = 1023'
bench 1 --solutions --format json
expect_row idle status wrong
for version in unlinked quits touches broken; do
    expect_row "$version" status failed
done
says 'undefined symbol: fall_any_count'
says 'host-access'
expect_row card reason 'the simulator cannot run it'
expect_row blas reason "the simulator does not count a library's work"
expect_row slow reason 'too slow above a size of 1023'
expect_row thread-each load_sectors 768

benchmark
rm -r "$course/solutions"
bench 0 --format json
expect_row thread-each reason 'this copy of the course has no solutions'
expect_row your-thread-each status counted
