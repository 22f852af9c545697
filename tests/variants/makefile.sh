#!/usr/bin/env bash
# A port of several files varies in any of them, from the workspace to the grade.
source tests/ports/common.sh

echo 'choice = rate: quarter half' >>lessons/50-own/lesson.ini
printf '%s\n' '[rate] rod/Makefile solutions/rod/Makefile' 'quarter: 0.25f' 'half: 0.5f' \
    '[any] rod/main.c solutions/rod/main.c' 'public: i += 100' 'student: i += 50' \
    >lessons/50-own/harness/rod.variants
expect_status 1 "$WARPUP" try 50 --seeds 1
says 'its choices work, but make only 2 variants'

echo "What a clone's owner has done beside the Makefile is in nobody's variant."
answer $own
cd "$work"
expect_status 0 "$WARPUP" init template --lessons 50
expect_status 0 "$WARPUP" init template --student one --solutions
cd template
expect_absent $own/cool.cu
expect_status 0 cat $own/{Makefile,main.c}
says 'RATE=0.5f'
says 'i += 50'
says '# Warpup variant'
expect_status 0 make -C $own -n
cp -r $own "$work/starter"
label=$(tail -n 1 $own/Makefile)
answer $own
echo "$label" >>$own/Makefile
expect_status 0 "$WARPUP" check --backend sim

mkdir -p "$work/class"/{one,two}
cp -r lessons "$work/class/one"
cp -r "$course/solutions" "$work/class/two/lessons"
expect_status 0 "$WARPUP" grade "$work/class" --out "$work/grades" --jobs 1
expect_status 0 cat "$work/grades/grades.csv"
says one,10,10
says two,0,10

expect_status 0 "$WARPUP" reset 50/rod
diff -r $own "$work/starter"
