#!/usr/bin/env bash
# make dist packs a used tree that has no git as if it were new, with a teacher's lesson in it.
source tests/install/common.sh
tree="$work/used tree"
common/setup/source.sh "$tree"
add_own_lesson "$tree"
keep_one_reference "$tree"
cd "$tree"
common/setup/starters.sh
cp "solutions/$frame_time" "lessons/$frame_time"
cp "solutions/$frame_time" "lessons/$frame_time~"
cp "solutions/$frame_time" lessons/01-host-particles/.frame-time.c.swp
rm "lessons/$copy_back"
cp "$WARPUP" lessons/01-host-particles/particles
own=lessons/11-our-own/harness
touch "$own"/{shared,peer,step}.cu
printf '%s\n' '[benchmark fall]' "link = $own/shared.cu" '[version peer]' "link = $own/peer.cu" \
    "    lessons/11-our-own/frame-time.c $own/step.cu" >"$own/bench.ini"
touch .warpup/progress secret.txt

# unpack ARCHIVE: leaves the path of the one folder in it in $unpacked.
unpack() {
    unpacked=$(mktemp -d "$work/XXXXXX")
    tar -xzf "$1" -C "$unpacked"
    [[ $(ls -A "$unpacked") == "warpup-$version" ]] || fail "$1 does not hold just warpup-$version"
    unpacked+=/warpup-$version
}

version=$("$WARPUP" --version | cut -d' ' -f2)
expect_status 0 make dist
says "build/warpup-$version.tar.gz"
unpack "build/warpup-$version.tar.gz"
expect_same "$unpacked/lessons/$frame_time" "$(starter_of "$frame_time")"
expect_same "$unpacked/lessons/$copy_back" "$(starter_of "$copy_back")"
expect_same "$unpacked/solutions/11-our-own/frame-time.c" "$root/solutions/$frame_time"
expect_same "lessons/$frame_time" "solutions/$frame_time"
expect_absent "$unpacked"/{build,.warpup,secret.txt,"lessons/$frame_time~"} \
    "$unpacked"/lessons/01-host-particles/{particles,.frame-time.c.swp}
[[ -f $unpacked/$own/peer.cu && -x $unpacked/.ci/run && -x $unpacked/common/setup/toolkit.sh && -d $unpacked/tests/answers ]] ||
    fail 'the archive lacks part of the project'

echo 'A public archive holds no answer.'
expect_status 0 make --dry-run dist SOLUTIONS=no NVCC="$real_nvcc"
says build/bin/warpup
# That would build warpup to measure the solutions. The one under test does as well.
expect_status 0 make --old-file=all dist SOLUTIONS=no WARPUP_PROGRAM="$WARPUP"
unpack "build/warpup-$version-no-solutions.tar.gz"
expect_absent "$unpacked"/{solutions,tests} "$unpacked/$own"/{peer,step}.cu
[[ -f $unpacked/$own/shared.cu ]] || fail 'what is no version of a benchmark was left out'
expect_present "$unpacked"/lessons/*/harness/*.reference
[[ -f $unpacked/lessons/11-our-own/lesson.ini ]] || fail "the teacher's lesson is missing"
sums() { find "$1" -type f -exec sha256sum {} + | cut -c1-64 | sort -u; }
# The solution of a port with several files leaves some as its starter has them.
sums "$root/solutions" | comm -23 - <(sums "$root/.warpup/starters") >"$work/answers"
[[ -s $work/answers && -z $(sums "$unpacked" | comm -12 - "$work/answers") ]] || fail 'a solution is in the archive'
expect_status 2 make dist SOLUTIONS=maybe
says 'yes or no'

echo 'And the course checks without them.'
export WARPUP_COURSE=$unpacked WARPUP_CACHE=$work/cache
cd "$unpacked"
expect_status 1 "$WARPUP" check 11/frame-time
says wrong-result
expect_status 0 "$WARPUP" check 01/frame-time --from "$root/solutions"
expect_status 0 "$WARPUP" hint 01/frame-time --step 3
never_says solution
refused 'has no solution' solution 01
refused 'has no solutions' check --solutions
refused 'has no solutions' init "$work/homework" --solutions
