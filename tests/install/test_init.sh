#!/usr/bin/env bash
# warpup init hands out what a student needs and no more, and never loses work.
source tests/install/common.sh
export WARPUP_CACHE=$BUILD_DIR/cache
cd "$work"

touch file
refused 'one folder' init
refused 'one folder' init a b
refused 'Did you mean 03-device-memory?' init a --lessons device-memory
refused 'is empty' init a --lessons ,
refused 'is a file' init file
refused 'cannot write in' init file/a
refused 'part of the course' init "$root"
refused 'part of the course' init "$root/lessons/new/deeper"
expect_absent a b "$root/lessons/new"

echo 'The whole course, with solutions.'
expect_status 0 "$WARPUP" init all --solutions
expect_no_dead_links all
# A .variants file holds other students' alternatives, and hidden files are for contributors' tools.
diff -r all/solutions "$root/solutions" --exclude={'*.md','*.variants','.*'} || fail 'the solutions differ'
diff all/lessons/08-reduce-by-key/README.md "$root/lessons/08-reduce-by-key/README.md" ||
    fail 'a page whose links all lead somewhere was changed'

echo 'Two lessons, without.'
expect_status 0 "$WARPUP" init 'set 1' --lessons 03,08
says "cd 'set 1' && "
cd 'set 1'
expect_no_dead_links .
[[ $(ls lessons) == $'03-device-memory\n08-reduce-by-key' ]] || fail 'the wrong lessons are there'
[[ -z $(find . -name solutions -o -name harness -o -name lesson.ini -o -type l) ]] ||
    fail "the workspace holds what is the teacher's"
[[ $(tar -tzf tools/warpup.tar.gz | grep -cE '^[^/]*/(solutions|tests)/') == 0 ]] ||
    fail 'the archive holds answers'
! grep -rlF "$root" . || fail "a file names the teacher's machine"
expect_same "lessons/$copy_back" "$(starter_of "$copy_back")"

if command -v git >/dev/null; then
    git init -q .
    [[ -z $(git ls-files --others --ignored --exclude-standard) ]] || fail 'git ignores a handout'
    touch lessons/03-device-memory/particles
    expect_status 0 git check-ignore lessons/03-device-memory/particles
    expect_status 0 git check-ignore .warpup/progress
fi

echo 'Again, it changes nothing.'
before=$(snapshot .)
expect_status 0 "$WARPUP" init .
says 'No file was missing'
never_says Kept
[[ $(snapshot .) == "$before" ]] || fail 'something was written'

echo 'It adds what is missing and more lessons, and says what it kept.'
echo '// Mine.' >>"lessons/$copy_back"
rm lessons/03-device-memory/free-once.cu lessons/03-device-memory/main.cu
ln -s "$work/nowhere" lessons/03-device-memory/main.cu
printf '# Set 1.\r\nlessons = 03,\r\n  08\r\n[points]\r\n03 = 7\r\n' >assignment.ini
cp assignment.ini "$work/old.ini"
expect_status 0 "$WARPUP" init . --lessons 03,01/any-order
says "  lessons/$copy_back"
says 'Updated assignment.ini'
[[ $(tail -n 1 "lessons/$copy_back") == '// Mine.' ]] || fail 'work was overwritten'
[[ -f lessons/03-device-memory/free-once.cu && -L lessons/03-device-memory/main.cu ]] ||
    fail 'a missing file was not added, or a link was replaced'
expect_absent "$work/nowhere"
expect_same .warpup/saved/assignment.1.ini "$work/old.ini"
expect_same assignment.ini <(sed 's|= 03,|& 01/any-order|' "$work/old.ini")
grep -q 'lessons/01-host-particles/README.md' README.md || fail 'the README lacks the new lesson'
expect_status 0 "$WARPUP" list
says 01-host-particles/any-order
says 08-reduce-by-key/
never_says frame-time

echo '# Ours' >README.md
expect_status 0 "$WARPUP" init . --lessons 02
[[ $(<README.md) == '# Ours' ]] || fail "the teacher's README was overwritten"

echo 'A page that lost a link gets it back with its lesson, unless it was edited.'
page=lessons/02-first-kernel/README.md link='](../11-blank-page/track-speeds.md)'
! grep -qF "$link" $page || fail 'a link leads nowhere'
echo 'My note.' >>lessons/03-device-memory/README.md
expect_status 0 "$WARPUP" init . --lessons 11-blank-page/track-speeds
grep -qF "$link" $page || fail 'the link did not come back'
! grep -qx "  $page" "$out" || fail 'an untouched page was said to differ'
says '  lessons/03-device-memory/README.md'
[[ $(tail -n 1 lessons/03-device-memory/README.md) == 'My note.' ]] || fail 'a note was overwritten'
