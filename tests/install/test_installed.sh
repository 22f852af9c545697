#!/usr/bin/env bash
# An installation works with its source deleted, and writes only in workspaces and users' caches.
source tests/install/common.sh
chmod a+rx "$work"
prefix="$work/opt/the course"
course=$prefix/lib/warpup
warpup=$prefix/bin/warpup

# The programs are those already built: tests/install/runner.sh builds them from an archive.
make_in() {
    make -C "$1" --old-file=all BUILD="$work/build" NVCC="$real_nvcc" "${@:2}"
}
mkdir "$work/build"
cp -r "$BUILD_DIR"/{bin,lib,cuda,*.conf} "$work/build"
common/setup/source.sh --without-tests "$work/source"
add_own_lesson "$work/source"
keep_one_reference "$work/source"
(cd "$work/source" && common/setup/starters.sh)
cp "solutions/$frame_time" "$work/source/lessons/$frame_time"

echo 'It overwrites nothing that is not its own, and refuses a place where nvcc cannot work.'
mkdir -p "$work/taken/bin"
echo mine >"$work/taken/bin/warpup"
expect_status 2 make_in "$work/source" install PREFIX="$work/taken"
says 'is another program'
expect_status 2 make_in "$work/source" install PREFIX="$work/a,b"
says 'nvcc cannot work'

(umask 077 && expect_status 0 make_in "$work/source" install DESTDIR="$work/stage" PREFIX="$prefix")
expect_absent "$work/opt"
mv "$work/stage$work/opt" "$work/opt"
mv "$work/source" "$work/elsewhere"
mv "$work/build" "$work/build.away"
[[ -z $(find "$prefix" ! -perm -o=r) ]] || fail 'others cannot read the installation'
chmod -R a-w "$prefix"
before=$(snapshot "$prefix")
export HOME=$work/home
mkdir "$HOME"
cd "$HOME"

echo 'Outside a workspace, what needs one says so, and the rest works.'
for command in status check hint reset solution watch 'demo 01'; do
    read -ra words <<<"$command"
    expect_status 2 "$warpup" "${words[@]}"
    says 'warpup init'
done
expect_status 0 "$warpup" list
says 11-our-own/frame-time
expect_status 0 "$warpup" check 11/frame-time --solutions
expect_status 1 "$warpup" check 02/bounds-guard --starters
says 'It is as the caller left it'
expect_status 0 "$warpup" doctor
expect_status 0 gcc -I"$prefix/include" "$root/tests/compare/scenes.c" -o "$work/original"
expect_status 0 "$warpup" compare "$root/tests/compare/scenes.c" "$work/original" -- grow
expect_status 1 "$warpup" run "$root/tests/conformance/mistakes/missing-bounds-guard.cu"
says out-of-bounds
expect_status 0 "$warpup-nvcc" "$root/tests/conformance/mistakes/missing-bounds-guard.cu" -o "$work/own"
expect_status 1 "$work/own"
says 'out-of-bounds:'
says 'See lesson 02'
# With a card, NVIDIA's driver may keep files of its own in .nv.
[[ $(ls -A --ignore=.nv) == .cache ]] || fail 'something was written outside the cache'
expect_present .cache/warpup/objects

echo 'In one, every command works.'
expect_status 0 "$warpup" init homework --lessons 01,03
cd homework
expect_same "lessons/$frame_time" "$(starter_of "$frame_time")"
expect_status 0 env PATH="$prefix/bin:$PATH" make
says "lessons/$frame_time: wrong-result"
never_says "$prefix"
expect_status 0 "$warpup" hint
says 'Hint 1 of 3'
expect_status 0 "$warpup" solution
says 'Ours is one right answer'
cp "$root"/solutions/01-host-particles/*.c lessons/01-host-particles/
expect_status 0 "$warpup" demo 01 --out picture.svg
grep -q '<svg' picture.svg || fail 'no picture was drawn'
expect_status 0 "$warpup" bench 01
says 'C original'
mkdir -p ../class/student-001
cp -r lessons ../class/student-001/
expect_status 0 "$warpup" grade ../class --out ../grades --lessons 01/any-order --sandbox none
grep -q '^student-001,10,10' ../grades/grades.csv || fail 'the grade is wrong'
expect_status 0 "$warpup" export classroom50 --out ../bundle
tar -tzf "$(find ../bundle -name '*.tar.gz')" >"$out"
says lessons/11-our-own/lesson.ini
never_says /solutions/
expect_status 0 "$warpup" watch <<<q
says 'Read:    lessons/03-device-memory/'
expect_status 0 "$warpup" reset 01/frame-time
expect_same .warpup/saved/01-host-particles/frame-time.1.c "$root/solutions/$frame_time"
cp "$root/solutions/$copy_back" "lessons/$copy_back"
expect_status 0 "$warpup" check 03/copy-back

expect_status 1 env XDG_CACHE_HOME="$work/xdg" "$warpup" check 01/frame-time
[[ -d $work/xdg/warpup/objects ]] || fail 'XDG_CACHE_HOME was ignored'
if ((EUID == 0)) && setpriv --reuid 65534 --regid 65534 --clear-groups true 2>/dev/null; then
    echo 'Another user has a cache and progress of their own.'
    install -d -o 65534 "$work/other"
    as_other=(setpriv --reuid 65534 --regid 65534 --clear-groups env -C "$work/other" HOME="$work/other")
    expect_status 0 "${as_other[@]}" "$warpup" init . --lessons 01
    expect_status 1 "${as_other[@]}" "$warpup" status
    says '0 of 3 exercises passed'
fi
[[ $(snapshot "$prefix") == "$before" ]] || fail 'something was written in the installation'

echo 'A processor that is too old for the simulator is named.'
chmod -R u+w "$prefix"
if [[ $(uname -m) == x86_64 ]]; then
    # No processor has both.
    sed -i 's/^NEEDS=.*/NEEDS=FMA4 AVX512F/' "$course/build/simulator.conf"
    expect_status 3 "$warpup" check 03
    says "'make install SIM_ARCH='"
fi

echo 'Installing again leaves nothing of the old one, and loses no edit that was made in it.'
mv "$work/build.away" "$work/build"
rm -r "$work/elsewhere/lessons/11-our-own"
expect_status 0 make_in "$work/elsewhere" install PREFIX="$prefix" SOLUTIONS=no
expect_absent "$course"/{solutions,lessons/11-our-own} "$course".*
expect_status 0 "$warpup" check 01/any-order
echo mine >"$course/lessons/notes.md"
expect_status 0 make -C "$course" uninstall PREFIX="$prefix"
says 'had been edited'
expect_absent "$course" "$warpup" "$prefix/include/warpup_checkpoint.h"
grep -qx mine "$course".edited.*/lessons/notes.md || fail 'an edit was lost'
expect_status 2 make -C "$work/elsewhere" uninstall PREFIX="$prefix"
says 'not installed'
