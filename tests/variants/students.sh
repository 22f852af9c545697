#!/usr/bin/env bash
# students.sh ID: for 20 names, the student's own solution passes, and the public one and the next
# student's fail for at least 18.
source tests/commands/common.sh
id=$1 count=20 least=18

for ((i = 0; i < count; i++)); do
    expect_status 0 "$WARPUP" init "$work/$i" --lessons "$id" --student "student-$i" --solutions
done

# fails FOLDER NUMBER: those answers fail that student's check.
fails() {
    local status=0
    "$WARPUP" check "$id" --from "$1" --student "student-$2" --backend sim >"$out" 2>"$err" || status=$?
    ((status <= 1)) || fail "$1 could not be judged for student-$2"
    ((status == 1))
}

public_count=0 next_count=0
for ((i = 0; i < count; i++)); do
    expect_status 0 "$WARPUP" check "$id" --solutions --student "student-$i" --backend sim
    ! fails "$work/$i/solutions" "$i" || fail "the solution in the workspace of student-$i fails"
    ! fails "$root/solutions" "$i" || ((++public_count))
    ! fails "$work/$(((i + 1) % count))/solutions" "$i" || ((++next_count))
done
echo "Of $count, the public solution fails for $public_count, and the next student's for $next_count."
((public_count >= least && next_count >= least)) || fail "both must fail for $least"
