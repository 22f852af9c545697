#!/usr/bin/env bash
# What the first release made opens with today's build, and a student's clone of it can be pulled.
# Usage: upgrade.sh [whole]
# With `whole` the pulled clone is built, and what other tests compile as well is not left out.
source tests/install/common.sh
release=3ab82f0 whole=${1:-}
git cat-file -e "$release^{commit}" 2>/dev/null || exit 77
export WARPUP_CACHE=$work/cache
clone=$work/clone old=$work/clone/build/bin/warpup
git clone -q --no-checkout . "$clone"
today=$(git rev-parse HEAD)
cd "$clone"
git checkout -qB student "$release"
mkdir "$work/release"
cp -r lessons solutions "$work/release"
build=(make all NVCC="$real_nvcc" OPTIMIZE=-O0 EXTRA_CFLAGS=-w)
expect_status 0 "${build[@]}"

echo "The release makes a teacher's lesson, a workspace, progress, hints and half of the grades."
mkdir -p lessons/11-speed-limit/harness/starters solutions/11-speed-limit
awk -F'`' '/^`(lessons|solutions)\/11/ && !named { named = $2 }
    /^```/ { if (file) named = ""; file = file ? "" : named; next }
    file { print >file }' docs/teaching.md
cp lessons/11-speed-limit/{,harness/starters/}limit-speed.cu
limit_speed=11-speed-limit/limit-speed.cu
expect_status 0 "$old" init "$work/homework" --lessons 01/frame-time,01/any-order,11
sed -i '$a [points]\n11 = 25' "$work/homework/assignment.ini"
for folder in "$clone" "$work/homework"; do
    cd "$folder"
    cp "$clone/solutions/$frame_time" "lessons/$frame_time"
    expect_status 0 "$old" check 01/frame-time
    echo '// Mine.' >>lessons/01-host-particles/any-order.c
    expect_status 0 "$old" hint 01/any-order --step 2
done
"$old" list >"$work/list"
mkdir -p ../class/student-001
cp -r lessons ../class/student-001
rm "../class/student-001/lessons/$limit_speed"
expect_status 0 "$old" grade ../class --out ../grades --sandbox none
cp -r ../grades "$work/old grades"

echo 'It also writes files that name no lessons: in a bundle, in a workspace and among grades.'
cd "$clone"
"$old" list --format json | grep '"id"' >"$work/whole course"
expect_status 0 "$old" export gradescope --out "$work/bundle"
bundled=$(grep -o '[0-9]* exercises, [0-9]* points' "$out")
! grep '^lessons' "$work/bundle/assignment.ini" || fail 'the release named the lessons'
mkdir -p "$work/term" "$work/nobody/student-001"
cp "$work/bundle/assignment.ini" "$work/term"
expect_status 0 "$old" init "$work/term"
echo 'Sorry.' >"$work/nobody/student-001/note.txt"
expect_status 0 "$old" grade "$work/nobody" --out "$work/zeros" --sandbox none
cp "$work/zeros/grades.csv" "$work/old zeros.csv"

echo 'A student who has worked on every exercise pulls.'
cd "$clone"
for file in solutions/*/*.c*; do
    [[ $file == */any-order.c || ! -f lessons/${file#*/} ]] || cp "$file" "lessons/${file#*/}"
done
expect_status 0 git -c user.name=student-001 -c user.email=student-001@example.invalid \
    pull --ff-only --autostash "$root" "$today"
[[ -z $(git ls-files --unmerged) ]] || fail "a starter has changed where students edit it"
if [[ $whole ]]; then
    expect_status 0 "${build[@]}"
    new=$old
else
    expect_status 0 "${build[@]}" --dry-run
    expect_status 0 make keep-starters NVCC="$real_nvcc"
    new=$WARPUP
    export WARPUP_COURSE=$clone
fi
expect_status 0 "$new" reset 03/copy-back
expect_same "lessons/$copy_back" "$(starter_of "$copy_back")"
expect_same .warpup/saved/03-device-memory/copy-back.1.cu "$work/release/solutions/$copy_back"

keep_one_reference "$clone"

# This stands for part two, so that the test means the same whatever lessons that has.
rm -rf {lessons,solutions}/11-blank-page
for part in lessons solutions; do cp -r $part/01-host-particles $part/11-blank-page; done
sed -i '/^version/a edition = 2' lessons/11-blank-page/lesson.ini

echo 'What named no lessons keeps its exercises and points, until it is told to take more.'
expect_status 0 "$new" export gradescope --assignment "$work/bundle/assignment.ini" --out "$work/again"
says "$bundled"
expect_same "$work/bundle/assignment.ini" "$work/again/assignment.ini"
expect_status 0 "$new" grade "$work/nobody" --out "$work/zeros" --sandbox none
expect_same "$work/old zeros.csv" "$work/zeros/grades.csv"
expect_status 1 "$new" check --assignment "$work/bundle/assignment.ini" --from "$work/nobody" --format json
expect_same "$work/whole course" <(grep '"id"' "$out")
expect_status 0 "$new" init "$work/term"
expect_same "$work/whole course" <(cd "$work/term" && "$new" list --format json | grep '"id"')
expect_absent "$work/term/lessons/11-blank-page"
expect_status 0 "$new" init "$work/term" --lessons 11-blank-page
[[ $(cd "$work/term" && "$new" list --format json | grep '"id"' | grep -vxFf "$work/whole course" |
    grep -c 11-blank-page/) == 3 ]] || fail 'the workspace did not take up the new lesson'
expect_status 0 "$new" init "$work/new term"
expect_present "$work/new term"/lessons/11-{blank-page,speed-limit}

echo "The number 11 stays the teacher's, and never passes to the course's lesson."
for id in 11 11/limit-speed; do
    expect_status 0 "$new" list $id
    says 11-speed-limit/limit-speed
    never_says 11-blank-page
done
expect_status 0 "$new" list 11/frame-time
says 11-blank-page/frame-time
mv lessons/11-speed-limit "$work/aside"
mkdir -p "$work/short/lessons/11-speed-limit"
echo 'lessons = 11' >"$work/short/assignment.ini"
expect_status 2 env -C "$work/short" "$new" list
says 'the lesson 11-speed-limit, which this course lacks'
mv "$work/aside" lessons/11-speed-limit

echo "Today's build opens it all."
for folder in "$clone" "$work/homework"; do
    cd "$folder"
    expect_status 0 "$new" list 01/frame-time --format json
    expect_first progress passed
    expect_status 0 "$new" hint 01/any-order
    says 'Hint 3 of 3'
done
expect_same "$work/list" <("$new" list | sed 's/  mend   /  /')
expect_status 0 "$new" grade --out ../grades --replay student-001
cp -r ../class/student-00{1,2}
cp "$clone/solutions/$limit_speed" "../class/student-002/lessons/$limit_speed"
expect_status 0 "$new" grade ../class --out ../grades --sandbox none
expect_same "$work/old grades/state/secret" ../grades/state/secret
expect_same "$work/old grades/grades.csv" <(head -n 2 ../grades/grades.csv)
grep -q '^student-002,35,45,' ../grades/grades.csv || fail "the late work is not graded in full"
expect_status 1 "$new" check 11
says wrong-result

echo "The release's solutions pass today's checks."
cd "$work/release/solutions"
for file in */*.c*; do
    if [[ -f ../lessons/$file ]] && { [[ $whole ]] || ! cmp -s "$file" "$root/solutions/$file"; }; then
        expect_status 0 "$new" check "${file%.*}" --from .
    fi
done
if [[ $whole ]]; then
    echo "Its lessons, judges and drivers work with today's kit, as a teacher's copies must."
    ln -s "$root/common" ../common
    expect_status 0 env WARPUP_COURSE="$work/release" "$new" check --solutions
fi
