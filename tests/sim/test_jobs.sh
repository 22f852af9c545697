#!/usr/bin/env bash
# --jobs changes nothing that can be seen, and --checks memory only what is looked for.
source tests/commands/common.sh

program=$work/jobs
report=$work/report.json
expect_status 0 "${WARPUP%/*}/warpup-nvcc" -O2 tests/sim/programs/jobs.cu -o "$program"

# play STATUS SCENE VARIABLE=VALUE...
play() {
    expect_status "$1" timeout 60 env WARPUP_REPORT="$report" "${@:3}" "$program" "$2"
}

all_that_shows() {
    cat "$out" "$err" "$report" | grep -v '^warpup: trial ' || true
}

# alike STATUS SCENE VARIABLE=VALUE...: as with no trials. $work/trials says what became of those.
alike() {
    local jobs seed
    : >"$work/trials"
    for seed in 1 2; do
        play "$@" WARPUP_SEED=$seed WARPUP_SIM_TRIALS=off
        all_that_shows >"$work/serial"
        for jobs in 1 $((2 + 3 * seed)); do
            play "$@" WARPUP_SEED=$seed WARPUP_SIM_TRIALS=logged WARPUP_JOBS="$jobs"
            all_that_shows | diff "$work/serial" - || fail "$jobs jobs changed the scene $2"
            grep '^warpup: trial ' "$err" >>"$work/trials" || true
        done
    done
}

had_trial() {
    grep -qE "^warpup: trial $1" "$work/trials" || fail "there was no trial that $1"
}

for scene in sound managed-sound; do
    alike 0 $scene
    ! grep abandoned "$work/trials" || fail "a sound kernel needed its turn"
    had_trial 'stood on [2-9] threads'
done

# The caches stay warm, so each prediction also depends on the launches before it.
for scene in timed managed-timed; do
    alike 0 $scene WARPUP_PROFILE=1
    had_trial 'stood on [2-9] threads: gather'
    says 'took 0x1'
    says 'note: slow:'
    for key in predicted_us load_sectors; do
        grep -q "\"$key\": [1-9]" "$report" || fail "the report has no $key to compare"
    done
done

# Each is made by the last block, when all the others have changed memory.
for pair in race-mistake:race race-managed-mistake:race overrun-mistake:out-of-bounds \
    unset-mistake:uninitialized streams:missing-sync host-leak:leak; do
    alike 1 "${pair%:*}"
    says ": ${pair#*:}: "
done
alike 0 nan-mistake
says 'not-a-number'
had_trial 'abandoned .*: mistaken'
had_trial 'stood .*: mistaken'
alike 0 note
had_trial 'stood .*: guarded_barrier'
for scene in printing fork thread-exit; do
    alike 0 $scene
done

for scene in sound race-mistake unset-mistake streams left-over; do
    alike 0 $scene WARPUP_CHECKS=memory
done
alike 1 overrun-mistake WARPUP_CHECKS=memory
says ': out-of-bounds: '

for jobs in 1 4; do
    play 0 memory WARPUP_JOBS=$jobs
    [ "$(cat "$out")" -le 600 ] || fail "the host's memory was over 6 times the device's"
done

expect_status 1 "$WARPUP" run --jobs 3 tests/conformance/mistakes/sum-without-atomic.cu
says ': race: '
WARPUP_CHECKS=memory "$WARPUP" run tests/conformance/mistakes/sum-without-atomic.cu >"$out" 2>"$err" || true
never_says ': race: '
expect_status 2 "$WARPUP" run --checks some tests/sim/programs/jobs.cu
says 'all or memory'
expect_status 2 "$WARPUP" run --jobs many tests/sim/programs/jobs.cu
play 3 sound WARPUP_CHECKS=some
says 'WARPUP_CHECKS must be all or memory'

# No variable can spare a lesson's code a check.
play 1 race-mistake WARPUP_SIM_STRICT=1 WARPUP_CHECKS=memory WARPUP_SIM_CHECKS=memory
says ': race: '
