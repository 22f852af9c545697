#!/usr/bin/env bash
# A teacher's C program becomes a port, with no solution, and mistakes in its section are named.
source tests/commands/common.sh
copy_course 01-host-particles
cd "$course"
cat >"$work/sum.c" <<'END'
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
    int n = atoi(argv[1]);
    printf("100%% of %d: %.3f\n", n, atoi(argv[2]) / 3.0);
    return n == 7;
}
END
expect_status 0 "$WARPUP" new 50-own/sum --port "$work/sum.c"
says 'the original runs and the starter fails as wrong-result'
says 'until there is a solutions/50-own/sum.cu'
expect_same lessons/50-own/sum.c "$work/sum.c"
expect_status 0 "$WARPUP" hint 50/sum
says 'copy of the original'

echo 'The section and the program are enough: reset writes a starter.'
rm lessons/50-own/sum.cu
expect_status 0 "$WARPUP" list 50 --format json
expect_first progress todo
expect_first original lessons/50-own/sum.c
expect_status 0 "$WARPUP" reset 50/sum
expect_status 1 "$WARPUP" check 50/sum --backend sim
says 'original:  100% of 1'

echo 'One case passes without a kernel, and says what it has not judged.'
cp "$work/sum.c" lessons/50-own/sum.cu
expect_status 0 "$WARPUP" check 50/sum --backend sim --case 1
says 'No kernel ran in this case'
says 'Whether the device did the work is not judged'
expect_status 0 "$WARPUP" reset 50/sum

manifest=lessons/50-own/lesson.ini
cp $manifest "$work/whole.ini"
while IFS='|' read -r edit status words; do
    sed "$edit" "$work/whole.ini" >$manifest
    expect_status "$status" "$WARPUP" try 50 --seeds 1
    says "$words"
done <<'END'
s/{seed}/5/|1|the inputs are the same at every seed
s/33, 5003/7/|3|its original fails on the case 'n = 7': it exits with status 1
$a program = gone.c|3|gone.c, is missing
/^tolerance/d|3|a port needs cases and a tolerance
s/relative 1e-4/relative 1e4/|3|or small numbers
$a signature = void f(int n)|3|a port is a whole program
$a input-file = ../x: puts("")|3|will not do as a file's name
/^kind/d|3|only goes with 'kind = port'
END
