#!/usr/bin/env bash
# students.sh ID...: for 20 names, the student's own solution passes, and the public one and the next
# student's fail for at least 18. Exercises that are named together share the workspaces, which saves time.
source tests/commands/common.sh
count=20 least=18 missed=''
ids=$(IFS=, && echo "${*:?name an exercise}")

for ((i = 0; i < count; i++)); do
    expect_status 0 "$WARPUP" init "$work/$i" --lessons "$ids" --student "student-$i" --solutions
done

# fails ID FOLDER NUMBER: those answers fail that student's check.
fails() {
    local status=0
    "$WARPUP" check "$1" --from "$2" --student "student-$3" --backend sim >"$out" 2>"$err" || status=$?
    ((status <= 1)) || fail "$2 could not be judged for student-$3"
    ((status == 1))
}

for id in "$@"; do
    public_count=0 next_count=0
    for ((i = 0; i < count; i++)); do
        expect_status 0 "$WARPUP" check "$id" --solutions --student "student-$i" --backend sim
        ! fails "$id" "$work/$i/solutions" "$i" || fail "$id: the solution in the workspace of student-$i fails"
        ! fails "$id" "$root/solutions" "$i" || ((++public_count))
        ! fails "$id" "$work/$(((i + 1) % count))/solutions" "$i" || ((++next_count))
    done
    echo "$id: of $count, the public solution fails for $public_count, and the next student's for $next_count."
    ((public_count >= least && next_count >= least)) || missed+=" $id"
done
[ -z "$missed" ] || fail "both must fail for $least:$missed"
