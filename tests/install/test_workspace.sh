#!/usr/bin/env bash
# In a workspace, commands use its files, lessons and progress, and only the course's harness.
source tests/install/common.sh
copy_course 01-host-particles 02-first-kernel
sed -i '/^\[exercise frame-time\]/a optional = yes\nkind = write' "$course/lessons/01-host-particles/lesson.ini"
ln -s "$root/docs" "$course/docs"
page=lessons/01-host-particles/README.md
# shellcheck disable=SC2016
printf '%s\n' '```' 'f[i](x) `' '```' '`g[i](x)` ![a](no.svg) [`b`](../../x.md#y) [c](./#z)' >>"$course/$page"
course_before=$(snapshot "$course")
expect_status 0 "$WARPUP" init "$work/homework" --lessons 01
expect_no_dead_links "$work/homework"
cd "$work/homework"
expect_same <(tail -n 4 $page) <(tail -n 4 "$course/$page" | sed 's/!.*#y)/a \x60b\x60/')

solve() {
    cp "$root/solutions/01-host-particles/$1.c" "$work/homework/lessons/01-host-particles/"
}

expect_status 0 "$WARPUP" list
says '0 of 3 exercises passed'
[[ $(grep '(optional)' "$out") == *frame-time* && $(grep -c optional "$out") == 1 ]] ||
    fail 'the optional exercise is not the one that is marked'
for command in check hint reset demo; do
    refused 'warpup init . --lessons 02' "$command" 02
done

echo 'The optional exercise, though it is the first, comes last.'
expect_status 1 "$WARPUP" status
says 'Read:    lessons/01-host-particles/list-to-array.md'
expect_status 0 "$WARPUP" hint 01
says '01-host-particles/list-to-array:'
solve list-to-array
expect_status 0 "$WARPUP" watch <<<q
says 'Watching lessons/01-host-particles/any-order.c'
solve any-order
expect_status 1 "$WARPUP" status
says '(optional)'
says "Edit lessons/$frame_time"

echo 'From a folder below, paths name exercises, and JSON has paths from the top.'
cd lessons/01-host-particles
expect_status 0 "$WARPUP" list frame-time.c --format json
expect_first file "lessons/$frame_time"
expect_first optional true
expect_first kind write
expect_status 0 "$WARPUP" list any-order.c --format json
expect_first optional false
expect_first kind mend
expect_first progress passed
expect_status 1 "$WARPUP" check . --format json
expect_first file "lessons/$frame_time"
expect_status 1 "$WARPUP" check frame-time.c
says 'Read:    frame-time.md'

echo 'Edited headers and a harness of its own change nothing.'
solve frame-time
mkdir harness
for file in particles.h original.c harness/frame-time.{judge,driver}.c lesson.ini; do
    echo '#error edited' >"$file"
done
expect_status 0 "$WARPUP" check
says '3 of 3 passed'
expect_status 0 "$WARPUP" status
says 'You have finished the assignment'
[[ $(snapshot "$course") == "$course_before" ]] || fail 'something was written in the course'

echo 'With no list of lessons, those that are there are set.'
cd ../..
echo 'version = 1' >assignment.ini
expect_status 0 "$WARPUP" list
says '3 of 3 exercises passed'
expect_status 0 "$WARPUP" check

echo 'A mistake in the assignment is named, and stops only what needs it.'
echo 'lessons = 99' >>assignment.ini
refused 'assignment.ini:2:' check
expect_status 0 "$WARPUP" init "$work/another" --lessons 01

echo 'A clone inside a workspace is still a clone.'
mv "$course" clone
cd clone
expect_status 0 env WARPUP_COURSE="$PWD" "$WARPUP" list
says 02-first-kernel
