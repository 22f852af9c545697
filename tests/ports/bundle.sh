#!/usr/bin/env bash
# A bundle's course has no solutions, and still gives a port the same steps and the same points.
source tests/commands/common.sh
id=17-your-own-port/k-means
expect_status 0 "$WARPUP" export gradescope --lessons $id --out "$work/bundle"
mkdir "$work"/{course,right,naive}
tar -xzf "$work/bundle/warpup.tar.gz" -C "$work/course" --strip-components=1
expect_absent "$work/course/solutions"
cp solutions/$id.cu "$work/right"
tests/lessons/answers.py $id/one-loop-moved --print >"$work/naive/k-means.cu"

for student in right:10 naive:5; do
    expect_status 0 env WARPUP_COURSE="$work/course" "$WARPUP" grade --one "$work/${student%:*}" \
        --assignment "$work/bundle/assignment.ini" --sandbox none
    says "Score: ${student#*:} of 10"
done
