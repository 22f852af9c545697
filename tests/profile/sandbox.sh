#!/usr/bin/env bash
# sandbox.sh KIND: a budget on time is judged under grade as it is by check.
source tests/profile/timed_course.sh
chmod 755 "$work"
mkdir -p "$work/class"/{fast,slow}
cp solutions/50-own/flip.cu "$work/class/fast"
sed '1i // Mine.' $own/flip.cu >"$work/class/slow/flip.cu"
"$WARPUP" grade "$work/class" --lessons 50 --out "$work/grades" --sandbox "$1" >"$out" 2>"$err" || {
    ! grep -i 'no sandbox\|cannot.*sandbox' "$err" || exit 77
    fail 'grade failed'
}
[[ $(cut -d, -f1,2 "$work/grades/grades.csv" | tr -d '\r' | xargs) == 'student,score fast,10 slow,0' ]] ||
    fail "the grades are $(cat "$work/grades/grades.csv")"
expect_status 1 "$WARPUP" check 50 --backend sim
grep -rqF "$(grep -o 'would take.*' "$out")" "$work/grades" || fail 'the times differ in the sandbox'
