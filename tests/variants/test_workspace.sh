#!/usr/bin/env bash
# A student's workspace holds their variant alone, and every command in it works on that.
source tests/variants/common.sh

printf 'lessons = 50\nvariants = yes\nvariant-secret = open sesame\n' >teacher.ini
expect_status 0 "$WARPUP" init ada --student 'Ada Lovelace' --assignment teacher.ini
says "the variants of 'ada-lovelace'"
! grep -r sesame ada || fail 'the workspace holds the secret'
! tar -tf ada/tools/warpup.tar.gz | grep solutions/ || fail 'the archive holds a solution'
[ "$(variant_of ada)" != "$(variant_of "$course")" ] || fail 'she got the public variant'

cd ada
expect_status 0 "$WARPUP" list --format json
expect_first has_variants true
expect_first progress todo
expect_status 1 "$WARPUP" status
says 'lessons/50-mix/blend.md'
expect_status 0 "$WARPUP" hint
says "$(grep -o 'the [a-z]* element' <(tr '\n' ' ' <lessons/50-mix/blend.md))"
expect_status 0 "$WARPUP" solution
says "+$(grep 'out\[i\] =' lessons/50-mix/blend.original.c)"
cp $file "$work/starter"
cp "$course/solutions/50-mix/blend.c" $file
expect_status 1 "$WARPUP" check
says "$(tail -n 1 "$work/starter")"
printf '#include "blend.original.c"\nvoid blend(int *o, const int *i, int n) { blend_on_cpu(o, i, n); }\n' >$file
expect_status 1 "$WARPUP" check
says 'must do the work itself'
expect_status 0 "$WARPUP" reset
expect_same $file "$work/starter"
solve .
expect_status 0 "$WARPUP" watch </dev/null
says 'You have finished'
refused 'only the teacher' check --student alan
refused "one student's" export gradescope --out "$work/bundle"
cd ..

echo 'However the name is typed, it is hers. The secret counts too.'
for name in ' ada  LOVELACE ' ada_lovelace 'Ádá Lövelace' $'A\xcc\x81da Lovelace' $'\xc1da.Lovelace'; do
    expect_status 0 "$WARPUP" check $id --from ada/lessons --student "$name" --assignment teacher.ini
done
expect_status 1 "$WARPUP" check $id --from ada/lessons --student 'Ada Lovelace'
says 'the variant-secret or the lesson is not the same'
expect_status 1 "$WARPUP" check $id --from ada/lessons --student alan --assignment teacher.ini
says "begun for the variant of 'ada-lovelace', and is judged by that of 'alan'"
says '--student alan --assignment teacher.ini'
refused 'letters or digits' check --student '?!'

echo 'A secret never reaches a workspace or a public bundle.'
refused 'needs its --student' init template --assignment teacher.ini
refused 'no variant-secret' export classroom50 --assignment teacher.ini --out bundle
mkdir careless
cp teacher.ini careless/assignment.ini
refused 'the student would see' init careless --student alan

echo 'A template becomes the workspace of whoever names themselves, and keeps their work.'
printf 'lessons = 50\nvariants = yes\n' >open.ini
expect_status 0 "$WARPUP" init template --assignment open.ini
expect_status 0 "$WARPUP" init alan --student alan
cd template
refused '--student NAME' status
refused '--student NAME' check
expect_status 0 "$WARPUP" init . --student alna
expect_status 0 "$WARPUP" init . --student Alan
diff -r lessons ../alan/lessons
solve .
cp $file "$work/answer"
expect_status 0 "$WARPUP" check
expect_status 0 "$WARPUP" init . --student grace
expect_same $file "$work/answer"
expect_status 1 "$WARPUP" check
says "begun for the variant of 'alan'"
