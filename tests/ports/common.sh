# shellcheck shell=bash
# A course with one teacher's port, 50-own/rod, which has a Makefile. Sourced, not run.
source tests/commands/common.sh
copy_course 01-host-particles
here=$root/tests/ports own=lessons/50-own/rod
cd "$course"
mkdir -p lessons/50-own solutions/50-own/rod
cp -r "$here/rod" $own
cp "$here"/ported/* "$here"/rod/{main.c,cool.h} solutions/50-own/rod
cat >lessons/50-own/lesson.ini <<'END'
version = 1
title = Our own

[exercise rod]
kind = port
title = A rod that cools
program = rod/Makefile
cases = (n, steps): (0, 1), (1, 1), (1001, 100)
arguments = "{n} {steps}"
input-file = stdin: for (int i = 0; i < n; i++) printf("%f\n", random_between(1, 9))
tolerance = relative 1e-5
budget = launches <= 20
budget = launches <= 2
END
expect_status 0 "$WARPUP" try 50 --new-starter --seeds 1

# answer FOLDER [FILE EDIT]: puts the solution there, with a change by sed.
answer() {
    mkdir -p "$1"
    rm -f "$1"/*
    cp solutions/50-own/rod/* "$1"
    [[ $# == 1 ]] || sed -i "$3" "$1/$2"
}
