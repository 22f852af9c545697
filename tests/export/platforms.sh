#!/usr/bin/env bash
# Each bundle is run as its platform would run it, with bubblewrap and without.
source tests/export/machine.sh

printf 'lessons = 01/frame-time, 01/any-order, 03/unallocated-host\n' >"$work/a.ini"
for bundle in gradescope.zip prairielearn classroom50 github; do
    expect_status 0 "$WARPUP" export "${bundle%.zip}" --assignment "$work/a.ini" --out "$work/$bundle"
done
install_ahead "$work/classroom50/warpup.tar.gz"

# A spy, a pass and a near miss: 0 + 10 + 6 points.
lessons=$work/github/lessons
cat tests/export/spy.txt >>"$lessons/01-host-particles/frame-time.c"
cp solutions/01-host-particles/any-order.c "$lessons/01-host-particles/"
tests/lessons/answers.py 03/unallocated-host/leaks-device-memory --print \
    >"$lessons/03-device-memory/unallocated-host.cu"
files=("$lessons"/01-*/{frame-time,any-order}.c "$lessons"/03-*/unallocated-host.cu)

# with_each_sandbox FUNCTION. The root of a user namespace has no other user to become.
with_each_sandbox() {
    "$1" bubblewrap
    if ((EUID == 0)); then
        absent=(bwrap)
        "$1" 'an unprivileged user'
        absent=()
    fi
}

results=$machine/autograder/results/results.json
run_gradescope() {
    rm -f "$results"
    expect_status 0 on_machine env -C /autograder ./run_autograder
}
try_gradescope() {
    run_gradescope
    expect_json "$results" "r['score'] == 16 and 'Sandbox: $1' in r['output']
        and [t['score'] for t in r['tests']] == [0, 10, 6]
        and 'opened 0 files' in r['tests'][0]['output'] and '/opt/' not in str(r)
        and '/var/' not in str(r) and '/autograder' not in str(r)"
    first seed "$results" >>"$work/seeds"
}
make_gradescope_image "$work/gradescope.zip"
expect_status 0 on_machine bash /autograder/source/setup.sh
ship_image

# The starters, drivers and judges were compiled when the image was made.
compiles=$(ls "$machine/var/cache/warpup/compiles")
cp "$root"/.warpup/starters/0[13]-*/* "$machine/autograder/submission/"
run_gradescope
expect_json "$results" "[t['score'] for t in r['tests']] == [0, 0, 0]"
first seed "$results" >"$work/first-seed"
[ "$(ls "$machine/var/cache/warpup/compiles")" = "$compiles" ] || fail 'something was compiled again'

cp "${files[@]}" "$machine/autograder/submission/"
with_each_sandbox try_gradescope
[ "$(sort -u "$work/seeds" | wc -l)" = 1 ] || fail 'the same files got another seed'
[ "$(<"$work/first-seed")" != "$(first seed "$results")" ] || fail 'other files got the same seed'

results=$machine/grade/results/results.json
run_prairielearn() {
    rm -rf "${results%/*}"
    expect_status 0 on_machine "$(first entrypoint "$work/prairielearn/question/info.json")"
}
try_prairielearn() {
    run_prairielearn
    expect_json "$results" "r['gradable'] and abs(r['score'] - 16 / 30) < 1e-6
        and 'Sandbox: $1' in r['message'] and 'opened 0 files' in r['tests'][0]['output']"
}
cp "$work"/prairielearn/image/* "$machine/warpup/"
expect_status 0 on_machine bash /warpup/setup.sh
mkdir "$machine"/grade/{student,data}
cp -r "$work/prairielearn/question/tests" "$machine/grade/"
chmod -R a+rX "$machine/grade" # As after a trip through git.
echo '{"variant_seed": 12345}' >"$machine/grade/data/data.json"
cp "${files[@]}" "$machine/grade/student/"
with_each_sandbox try_prairielearn

# Unconfined, the spy does get at all four files.
cp -r "$lessons" "$machine/tmp/in"
expect_status 1 on_machine sh -c '/opt/warpup/*/bin/warpup check 01/frame-time --from /tmp/in'
says 'opened 4 files'

checkout=$machine/home/checkout
cp -r "$work/github" "$checkout"
cp -r "$work/classroom50" "$machine/home/bundle"
classroom50=(CLASSROOM=c ASSIGNMENT=a SUBMISSION_TAG=submit/1 COMMIT_URL=commit RELEASE_URL=release
    REVIEW_URL=review env -C /home/checkout python3 /home/bundle/autograder.py)
try_classroom50() {
    echo 'Full marks' >"$checkout/release-body.md"
    ln -sf /home/bundle/assignment.ini "$checkout/result.json"
    expect_status 0 on_machine "${classroom50[@]}"
    says "Sandbox: $1"
    expect_json "$checkout/result.json" "(r['score'], r['max-score'], r['review']) == (16, 30, 'review')"
    [ "$(head -n 3 "$checkout/release-body.md")" = $'### Warpup: 16 of 30 points\n\n````text' ] ||
        fail 'the release does not begin with the score, and a fence that the spy cannot close'
    cmp "$work/classroom50/assignment.ini" "$machine/home/bundle/assignment.ini"
}
with_each_sandbox try_classroom50

# A runner's own user is not root. This sudo drops variables as the real one does, but its root is
# only that of a user namespace.
if ((EUID == 0)); then
    cat >"$machine/mock/sudo" <<'END'
#!/bin/bash
[[ $2 != true ]] || exit 0
IFS=, read -ra names <<<"${2#--preserve-env=}"
for name in "${names[@]}"; do kept+=("$name=${!name}"); done
exec unshare -rm sh -c 'mount -t tmpfs tmpfs /var/cache && exec "$@"' - \
    env -i PATH="$PATH" "${kept[@]}" "${@:3}"
END
    chmod +x "$machine/mock/sudo"
    chown -R 1001 "$checkout"
    echo 'lessons = 01/any-order' >"$machine/home/bundle/assignment.ini"
    expect_status 0 on_machine setpriv --reuid 1001 --regid 1001 --clear-groups --inh-caps -all \
        env "${classroom50[@]}"
    expect_json "$checkout/result.json" "r['score'] == 10 and r['submission'] == 'submit/1'"
fi

# run_workflow STATUS: the workflow's own commands, which end at the first that fails.
run_workflow() {
    : >"$machine/tmp/summary"
    expect_status "$1" on_machine GITHUB_STEP_SUMMARY=/tmp/summary env -C /home/checkout \
        bash -ec "$(sed -n 's/^ *run: //p' "$checkout/.github/workflows/check.yml")"
}
try_github() {
    run_workflow 1
    says "Sandbox: $1"
    says '::error file=lessons/03-device-memory/unallocated-host.cu,line='
    [ "$(grep -c 'Score: 16 of 30' "$machine/tmp/summary")" = 1 ] || fail 'expected one summary'
}
with_each_sandbox try_github
echo 'lessons = 01/any-order' >"$checkout/assignment.ini"
run_workflow 0

# A failure of ours is no zero: here the machine has lost its assembler.
for folder in "$machine"/{grade/student,autograder/submission} "$checkout"/lessons/01-*; do
    echo '// Not yet compiled.' >>"$folder/any-order.c"
done
absent=(as)
run_prairielearn
expect_json "$results" "r['gradable'] is False and 'score' not in r"
expect_status 3 on_machine "${classroom50[@]}"
says 'title=Needs review'
run_workflow 3
says 'needs review'
results=$machine/autograder/results/results.json
run_gradescope
expect_json "$results" "r['output'].startswith('NEEDS REVIEW') and r['score'] == 6
    and list(r['extra_data']['needs_review']) == ['01-host-particles/any-order']"
absent=()

# So is running out of time, and a grader that does not start at all.
echo 2 >"$machine/autograder/source/time-limit"
printf '#include <unistd.h>\n__attribute__((constructor)) static void nap(void) { pause(); }\n' \
    >>"$machine/autograder/submission/any-order.c"
run_gradescope
expect_json "$results" "r['output'].startswith('NEEDS REVIEW') and 'score' not in r['tests'][2]"
rm -r "${machine:?}"/opt/warpup/*
run_gradescope
expect_json "$results" "'did not start' in r['output'] and len(r['extra_data']['needs_review']) == 3"
