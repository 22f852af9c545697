#!/usr/bin/env bash
# Each bundle judges a student by their own variant, under the name that its platform gives them.
source tests/export/machine.sh
id=11-blank-page/track-speeds

printf 'lessons = %s\nvariants = yes\n' $id >"$work/open.ini"
printf 'variant-secret = open sesame\n' | cat "$work/open.ini" - >"$work/secret.ini"
expect_status 0 "$WARPUP" export gradescope --assignment "$work/secret.ini" --out "$work/gradescope.zip"
for bundle in prairielearn classroom50 github; do
    expect_status 0 "$WARPUP" export $bundle --assignment "$work/open.ini" --out "$work/$bundle"
done
install_ahead "$work/classroom50/warpup.tar.gz"

# answer NAME ASSIGNMENT: prints that student's right answer, as they would hand it in.
answer() {
    expect_status 0 "$WARPUP" init "$work/$1" --student "$1" --assignment "$work/$2.ini" --solutions
    cat "$work/$1/solutions/$id.cu"
    tail -n 1 "$work/$1/lessons/$id.cu"
}

echo 'Gradescope knows an address and an ID, and keeps the secret.'
make_gradescope_image "$work/gradescope.zip"
expect_status 0 on_machine bash /autograder/source/setup.sh
answer s-1001 secret >"$machine/autograder/submission/track-speeds.cu"
results=$machine/autograder/results/results.json
run_gradescope() {
    echo "{\"users\": [{\"id\": 1, $1}]}" >"$machine/autograder/submission_metadata.json"
    expect_status 0 on_machine env -C /autograder ./run_autograder
}
run_gradescope '"email": "one@example.org", "sid": "S1001"'
expect_json "$results" "r['score'] == 10"
run_gradescope '"email": "two@example.org", "sid": null, "name": "s-1001"'
expect_json "$results" "r['score'] == 0 and 'two-example-org' in r['output'] and 'sesame' not in str(r)"

echo 'PrairieLearn makes a name up, and shows it.'
cp "$work"/prairielearn/image/* "$machine/warpup/"
expect_status 0 on_machine bash /warpup/setup.sh
mkdir "$machine"/grade/{student,data}
cp -r "$work/prairielearn/question/tests" "$machine/grade/"
grep -qF -- '--student {{params.student}}' "$work/prairielearn/question/question.html"
(cd "$work/prairielearn/question" && python3 -B -c 'import json, random, server
random.seed(1)
data = {"params": {}, "variant_seed": 1}
server.generate(data)
print(json.dumps(data, indent=1))') >"$machine/grade/data/data.json"
answer "$(first student "$machine/grade/data/data.json")" open >"$machine/grade/student/track-speeds.cu"
expect_status 0 on_machine /warpup/run.sh
expect_json "$machine/grade/results/results.json" "r['score'] == 1"

echo 'A student names themselves in the template, with a Warpup that has no solutions.'
checkout=$machine/home/checkout
cp -r "$work/github" "$checkout"
expect_status 0 on_machine sh -c '/opt/warpup/*/bin/warpup init /home/checkout --student Student-Two'
answer student-two open >"$work/answer"
diff -r {"$checkout","$work/student-two"}/lessons
cp "$work/answer" "$checkout/lessons/$id.cu"
expect_status 0 on_machine GITHUB_STEP_SUMMARY=/tmp/summary env -C /home/checkout bash tools/grade.sh check

echo 'Classroom 50 goes by the repository, whatever the checkout says.'
cp -r "$work/classroom50" "$machine/home/bundle"
for attempt in student-two:10 student-three:0; do
    expect_status 0 on_machine CLASSROOM=cs-1 ASSIGNMENT=HW-2 SUBMISSION_TAG=submit/1 RELEASE_URL=release \
        REVIEW_URL=review COMMIT_URL="https://example.org/school/cs-1-hw-2-${attempt%:*}/commit/0a1b" \
        env -C /home/checkout python3 /home/bundle/autograder.py
    expect_json "$checkout/result.json" "r['score'] == ${attempt#*:}"
done

if ((EUID == 0)); then
    echo "Without bubblewrap, another user must be able to compile against a variant."
    absent=(bwrap)
    run_gradescope '"email": "s1001@example.org"'
    expect_json "$results" "r['score'] == 10 and 'unprivileged user' in r['output']"
fi
