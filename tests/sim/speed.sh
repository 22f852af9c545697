#!/usr/bin/env bash
# speed.sh [ROUNDS [JOBS...]]: how long the simulator takes against plain C, what more cores gain,
# and how much memory it needs. It is a benchmark, and no test; the gains are by the clock, and need
# idle cores. The settings take turns in each round, and the medians are shown. Status 1 means that
# a target was missed.
source tests/commands/common.sh
nvcc=${BUILD_DIR:-build}/bin/warpup-nvcc
rounds=${1:-5} job_counts=("${@:2}")
((${#job_counts[@]})) || job_counts=(2)
[[ "$rounds ${job_counts[*]}" =~ ^[1-9][0-9]*( [1-9][0-9]*)+$ ]] ||
    fail "usage: $0 [ROUNDS [JOBS...]], all of them whole numbers from 1"
unset "${!WARPUP_@}"
is_short=0

expect_status 0 "$nvcc" -O2 tests/conformance/speed.cu -DCLOCK=CLOCK_PROCESS_CPUTIME_ID -o "$work/cpu"
expect_status 0 "$nvcc" -O2 tests/conformance/speed.cu -o "$work/64"
expect_status 0 "$nvcc" -O2 tests/conformance/speed.cu -DSIDE=128 -o "$work/128"
expect_status 0 "$nvcc" -O2 tests/sim/programs/jobs.cu -o "$work/jobs"

# Asking for a report turns the time model and the counts on.
full=WARPUP_REPORT=$work/report.json

# measure LOG PROGRAM JOBS VARIABLE=VALUE...
measure() {
    expect_status 0 env WARPUP_JOBS="$3" "${@:4}" "$work/$2"
    tr -d '(' <"$out" >>"$work/$1.log"
}

# medians LOG COLUMN
medians() {
    local kernel
    for kernel in update stencil reduce; do
        awk -v kernel=$kernel -v column="$2" '$1 == kernel { print $column }' "$work/$1.log" |
            sort -g | sed -n "$(((rounds + 1) / 2))p"
    done
}

# row TITLE [most|least TARGET...]: of the figures on stdin.
row() {
    awk -v title="$1" -v bound="${2:-}" -v targets="${*:3}" '
        BEGIN { split(targets, target); printf "  %-38s", title }
        { printf "%8.2f", $1; misses += bound == "most" ? $1 > target[NR] : $1 < target[NR] + 0 }
        END {
            print bound ? "   at " bound " " targets (misses ? ": MISSED" : ": met") : ""
            exit misses > 0
        }' || is_short=1
}

heading() {
    printf '%-40s%8s%8s%8s\n' "$1" update stencil reduce
}

for ((round = 0; round < rounds; round++)); do
    measure all cpu 1
    measure all-full cpu 1 "$full"
    measure memory cpu 1 WARPUP_CHECKS=memory
    measure memory-full cpu 1 WARPUP_CHECKS=memory "$full"
    measure no-trials cpu 1 WARPUP_SIM_TRIALS=off "$full"
    for side in 64 128; do
        for jobs in $(printf '%s\n' 1 "${job_counts[@]}" | sort -un); do
            measure "$side-$jobs" $side "$jobs" "$full"
        done
    done
done

echo "$(sed -n '/^model name/{s/.*: //p; q}' /proc/cpuinfo), $(nproc) cores, $rounds rounds"
heading 'CPU time over plain C, with one job'
row 'all checks' < <(medians all 2)
row 'all checks, and a report' most 20 30 50 < <(medians all-full 2)
row '--checks memory' most 8 10 25 < <(medians memory 2)
row '--checks memory, and a report' < <(medians memory-full 2)
row 'all checks and a report, no trials' < <(medians no-trials 2)
heading 'Nanoseconds an element'
row 'all checks, and a report' < <(medians all-full 6)

for side in 64 128; do
    heading "Speed against one job, $side^3 elements"
    for jobs in "${job_counts[@]}"; do
        target=()
        ((jobs != 2)) || target=(least 1.6 1.6 1.6)
        row "--jobs $jobs" "${target[@]}" < <(
            paste <(medians "$side-1" 6) <(medians "$side-$jobs" 6) | awk '{ print $1 / $2 }'
        )
    done
done

# peak VARIABLE=VALUE...
peak() {
    expect_status 0 env "$@" "$work/jobs" memory
    awk '{ print $1 / 100 }' "$out"
}

echo "Peak memory over the device's, for 48 MiB of floats updated in place"
row 'all checks, and a report' most 6 < <(peak "$full")
row '--checks memory, one job' < <(peak WARPUP_CHECKS=memory WARPUP_JOBS=1)
row '--checks memory, two jobs' < <(peak WARPUP_CHECKS=memory WARPUP_JOBS=2)
row 'all checks and a report, no trials' < <(peak WARPUP_SIM_TRIALS=off "$full")
exit $is_short
