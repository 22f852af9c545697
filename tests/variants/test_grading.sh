#!/usr/bin/env bash
# A class is graded by each one's variants, and a name that does not fit is never passed over.
source tests/variants/common.sh

printf 'lessons = 50\nvariants = yes\nvariant-secret = open sesame\n' >teacher.ini
for name in ada 'Alan Turing' gh1906; do
    expect_status 0 "$WARPUP" init "$name" --student "$name" --assignment teacher.ini
    solve "$name"
done
# hand_in STUDENT FILE
hand_in() {
    install -D -m 644 "$2" "class/$1/blend.c"
}
hand_in ADA ada/$file
hand_in 'Turing, Alan' "Alan Turing/$file"
hand_in grace gh1906/$file
hand_in copier ada/$file
hand_in searcher "$course/solutions/50-mix/blend.c"
grade() {
    expect_status 0 "$WARPUP" grade "${class:-class}" --out "${class:-class}-out" --sandbox none --jobs 1 "$@"
    cat "${class:-class}-out"/{grades,review}.csv >>"$out"
}
seed_of() {
    grep -o -m 1 -e '--seed [0-9]*' "$1"
}

grade --assignment teacher.ini --similarity
for row in ADA,10 '"Turing, Alan",10' grace,0 copier,0 searcher,0; do
    says "$row,10"
done
says "begun for the variant of 'gh1906', and is judged by that of 'grace'"
says "begun for the variant of 'ada', and is judged by that of 'copier'"
says "does not say for whose variant it was begun, and is judged by that of 'searcher'"
[ "$(wc -l <class-out/review.csv)" = 4 ] || fail 'expected three remarks'
grep -q "variant of 'gh1906'" class-out/feedback/grace.txt || fail 'the student is not told'
! grep -r sesame class-out --exclude-dir=state || fail 'the secret is outside the state'
expect_same "class-out/similarity/$id/students/ADA/blend.c" ada/$file
expect_status 0 cat "class-out/similarity/$id/base/blend.c"
says TODO
says blend_on_cpu

echo 'The teacher says who is who. An edit meets fresh cases, and a regrade the same ones.'
first_seed=$(seed_of class-out/feedback/copier.txt) searchers_seed=$(seed_of class-out/feedback/searcher.txt)
printf '[names]\nGrace = GH1906\n' >>teacher.ini
echo '// Again.' >>class/copier/blend.c
grade --assignment teacher.ini
says grace,10,10
says '3 unchanged'
[ "$first_seed" != "$(seed_of class-out/feedback/copier.txt)" ] || fail 'an edit met the same cases'
for name in 'Turing, Alan' grace searcher; do
    expect_status 0 "$WARPUP" grade --out class-out --replay "$name"
done
says "$searchers_seed"

echo 'A download names a student in several ways.'
class=canvas
mkdir canvas
cp "Alan Turing/$file" canvas/turingalan_1001_2001_blend.c
cp ada/$file canvas/other_1002_2002_blend.c
grade --assignment teacher.ini
says turingalan_1001,10,10
says other_1002,0,10
printf 'lessons = 50\n' >plain.ini
grade --assignment plain.ini
says 'variants are not turned on'

one() {
    expect_status 0 "$WARPUP" grade --one ada --assignment teacher.ini --sandbox none --format json "$@"
}
one --student other --variant-of ada@example.org --variant-of ada
expect_first score 10
one --student other
expect_first score 0
says "judged by that of 'other'"
first_seed=$(first seed)
one --student other
expect_first seed "$first_seed"
echo '// Again.' >>ada/$file
one --student other
[ "$(first seed)" != "$first_seed" ] || fail 'an edit met the same cases'
