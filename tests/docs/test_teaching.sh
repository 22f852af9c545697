#!/usr/bin/env bash
# The lesson that the teacher's guide spells out can be checked, set and graded as it says.
source tests/commands/common.sh
copy_course 01-host-particles
expect_status 0 "$WARPUP" new 50-speed-limit/limit-speed

# Each block of code goes to the files that begin lines of the paragraph before it.
awk -v course="$course" '
    /^```/ { in_code = !in_code; if (!in_code) count = 0; next }
    in_code { for (i = 0; i < count; i++) print >files[i]; next }
    match($0, /^`(lessons|solutions)\/50-[^`]*/) {
        files[count++] = course "/" substr($0, 2, RLENGTH - 1)
    }' docs/teaching.md
[ "$(find "$course"/{lessons,solutions}/50-* -type f | wc -l)" -eq 5 ] ||
    fail "the guide promises five files"

grep -q speed_up "$course"/lessons/50-*/lesson.ini || fail "the guide's manifest was not found"
expect_status 0 "$WARPUP" try 50

mkdir -p "$work/submissions"/student-00{1,2}
cp "$course"/solutions/50-*/*.cu "$work/submissions/student-001"
cp "$course"/lessons/50-*/*.cu "$work/submissions/student-002"
# These answers are our own, so the test can run where there is no sandbox.
expect_status 0 "$WARPUP" grade "$work/submissions" --out "$work/grades" --sandbox none --lessons 50
diff - "$work/grades/grades.csv" <<'END' || fail "other grades were expected"
student,score,max_score,50-speed-limit/limit-speed
student-001,10,10,10
student-002,0,10,0
END
