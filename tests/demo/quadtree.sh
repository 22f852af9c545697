#!/usr/bin/env bash
# Lesson 10's demo, from a file to a count, on points whose answers are known without a program.
source tests/commands/common.sh
points=$work/points.csv

demo() {
    expect_status "$1" "$WARPUP" demo 10 --solutions --backend sim --format json \
        --input "$points" --out "$work/tree.svg" "${@:2}"
}

# expect_in_box BOX COUNT [OPTION...]
expect_in_box() {
    demo 0 --box "$1" "${@:3}"
    expect_first in_box "$2"
    ! grep -E '"-?(nan|inf)' "$work/tree.svg" || fail 'a shape has no place'
}

# A lattice makes a full tree.
printf '%s\n' 'Lat;Lon' {0..31}\;{0..31} >"$points"
# Leaves of 2 by 2 points are four levels down: 1 + 4 + 16 + 64 + 256 nodes.
expect_in_box 3,10,22,14 100 --columns lon,lat --leaf-capacity 4
expect_first points 1024
expect_first depth 4
expect_first nodes 341
expect_in_box 3.001,10.001,21.999,13.999 54 --columns lon,lat
expect_in_box -5,-5,50,50 1024 --columns lon,lat
expect_in_box 40,0,50,31 0 --columns lon,lat

# Equal points stop at the depth limit.
printf '7,7\n%.0s' {1..100} >"$points"
expect_in_box 7,7,7,7 100 --max-depth 5
expect_first depth 5
expect_first nodes 21

# The largest floats do not overflow.
printf '%s\n' -3e38,-3e38 3e38,3e38 1,1 2,2 >"$points"
expect_in_box 0,0,1.5,1.5 1 --leaf-capacity 1

# Bad input is refused with its cause.
printf '%s\n' x,y 1,2 nan,3 >"$points"
demo 2
says 'points.csv:3: "nan" in column 1 is not finite'
printf '%s\n' x,y 1,2 >"$points"
demo 2 --box 0,5,1,4
says 'Y0 is more than Y1'

# Steps bring the ball down on the bed.
# The ball's 90 discs start above y = 0.5, and the bed's 195 below it. At 4 m/s the lowest of
# the ball have crossed that line after 15 steps, and no disc has left the tub.
steps=("$WARPUP" demo 10 --solutions --backend sim --format json --steps)
expect_status 0 "${steps[@]}" 1 --box 0,0.5,4,2
expect_first in_box 90
expect_status 0 "${steps[@]}" 15 --box 0,0.5,4,2
(($(first in_box) < 90)) || fail 'the ball has not come down'
expect_status 0 "${steps[@]}" 15 --box 0,0,4,2 --out "$work/film.svg"
expect_first in_box 285
# The film has the start and each step, all with every disc, and no two are alike.
awk '/<animate /{ frame++ } /<circle /{ discs[frame]++; places[frame] = places[frame] $0 }
    END { for (f in discs) { if (discs[f] != 285 || seen[places[f]]++) exit 1 }; exit frame != 16 }' \
    "$work/film.svg" || fail 'the film does not show each step'
demo 2 --steps 1
says 'cannot take --input'

# A wrong tree is not presented.
cp -r solutions/10-linear-quadtree "$work/"
cp .warpup/starters/10-linear-quadtree/build-by-level.cu "$work/10-linear-quadtree/"
expect_status 1 "$WARPUP" demo 10 --from "$work" --backend sim
says 'the tree is not right yet'
