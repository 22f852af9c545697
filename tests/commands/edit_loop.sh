#!/usr/bin/env bash
# edit_loop.sh [ROUNDS [ID...]]: the time from saving an exercise to its verdict, over that of a bare
# `nvcc -c` of the same file. The two take turns, and the medians are shown. The passing answer is
# the solution and the failing one the starter, each with another kernel added in every round.
# It fails above 0.6 for a file with Thrust or CUB, and above 1 for any other.
source tests/commands/common.sh
build=$(realpath "${BUILD_DIR:-build}")
nvcc=$(cd "$build" && realpath "$(sed -n 's/^NVCC=//p' toolkit.conf)")
rounds=${1:-3} ids=("${@:2}")
((${#ids[@]})) ||
    ids=(03-device-memory/unallocated-host 08-reduce-by-key/sum-with-thrust 09-growing-mesh/remove-if)
mapfile -t lessons < <(ls -d lessons/*/)
lessons=("${lessons[@]#*/}")
copy_course "${lessons[@]%/}"
cd "$course"

# timed LOG STATUS COMMAND...
timed() {
    local TIMEFORMAT='%R %U %S'
    { time expect_status "${@:2}"; } 2>>"$work/$1"
}

# median LOG EXPRESSION
median() {
    awk "{ print $2 }" "$work/$1" | sort -g | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

# measure ID ANSWER STATUS
measure() {
    local file=lessons/$1.cu limit=1 round
    rm -rf "$work"/{first,check,nvcc} "$WARPUP_CACHE"
    cp "$2" "$file"
    ! grep -qE '<(thrust|cub)/' "$file" || limit=0.6
    timed first "$3" "$build/bin/warpup" check "$1"
    for ((round = 1; round <= rounds + $3; round++)); do
        { cat "$2" && echo "__global__ void edit(int *x) { *x = $round; }"; } >"$file"
        # The first wrong answer of a student's own has the solution checked too, once.
        timed "$( ((round > $3)) && echo check || echo first)" "$3" "$build/bin/warpup" check "$1"
        ((round <= $3)) || timed nvcc 0 "$nvcc" -c "$file" -I common/include -I common -o "$work/bare.o"
    done
    # shellcheck disable=SC2016 # These are awk's.
    echo "$1 $3 $limit $(head -n 1 "$work/first") $(median nvcc '$1') $(median check '$1')" \
        "$(median nvcc '$2 + $3') $(median check '$2 + $3')"
}

for id in "${ids[@]}"; do
    measure "$id" "solutions/$id.cu" 0
    measure "$id" ".warpup/starters/$id.cu" 1
done | awk 'BEGIN {
    printf "%-36s %-8s %7s %7s %7s %6s %9s\n", "seconds", "answer", "first", "nvcc -c", "edited", "ratio", "CPU ratio"
}
NF != 10 || $2 !~ /^[01]$/ { print; next }
{
    printf "%-36s %-8s %7.2f %7.2f %7.2f %6.2f %9.2f\n", $1, $2 ? "failing" : "passing", $4, $7, $8, $8 / $7, $10 / $9
    fflush()
    is_slow = is_slow || $8 / $7 > $3
} END { exit is_slow }'
