#!/usr/bin/env bash
# What a bundle holds and leaves out, and what export refuses.
source tests/commands/common.sh
cd "$work"

expect_status 0 "$WARPUP" export gradescope --lessons 03,05/zip-iterator --out new/first.zip
says '6 exercises, 60 points'
[ "$(stat -c %a new/first.zip)" = 600 ] || fail 'others can read the secret'
python3 -c 'import sys, zipfile
sys.exit(zipfile.ZipFile("new/first.zip").getinfo("run_autograder").external_attr >> 16 & 0o111 == 0)' ||
    fail 'run_autograder is not executable'
python3 -m zipfile -e new/first.zip first
grep -qx 'lessons = 03-device-memory, 05-aos-to-soa/zip-iterator' first/assignment.ini ||
    fail 'the bundle sets other lessons'
tar -tzf first/warpup.tar.gz >listing
! grep -E '^[^/]*/(solutions|tests)/' listing || fail 'the bundle holds answers'

mkdir question
expect_status 0 "$WARPUP" export prairielearn --lessons 01 --image school/grader --time-limit 90 \
    --out question/
expect_first image school/grader question/question/info.json
expect_first timeout 90 question/question/info.json
grep -q 'optional-file-names="frame-time.c,' question/question/question.html || fail 'no upload'
python3 -m zipfile -l question/question/clientFilesQuestion/workspace.zip >listing
grep -q '^workspace/lessons/01-host-particles/frame-time.c ' listing || fail 'no starter'
[ "$(wc -c <first/secret)" -gt 32 ] || fail 'the secret is short'
! cmp -s first/secret question/question/tests/secret || fail 'two bundles have one secret'

expect_status 0 "$WARPUP" export classroom50 --lessons 01 --out public
[ -z "$(find public question/image -name '*secret*')" ] || fail 'a public bundle has a secret'
cmp first/warpup.tar.gz public/warpup.tar.gz
cmp first/warpup.tar.gz question/image/warpup.tar.gz

refused() {
    expect_status 2 "$WARPUP" export "${@:2}"
    says "$1"
}
before=$(sha256sum new/first.zip public/*)
ln -s nowhere dangling.zip
for path in new/first.zip public dangling.zip; do
    refused 'is already there' gradescope --out "$path"
done
[ "$(sha256sum new/first.zip public/*)" = "$before" ] || fail 'a bundle was changed'
refused 'gradescope, prairielearn, classroom50, github' canvas --out x
refused 'needs --out' gradescope
refused "no lesson or exercise '99'" gradescope --lessons 99 --out x
refused 'cannot read none.ini' gradescope --assignment none.ini --out x
refused '10 to 600 seconds' prairielearn --lessons 01 --time-limit 601 --out x
refused 'only for prairielearn' github --image a/b --out x
refused 'part of the course' gradescope --out "$root/docs/x.zip"
[ ! -e x ] || fail 'a refused export left a file'
[ "$(ls -A new)" = first.zip ] || fail 'a draft was left behind'
