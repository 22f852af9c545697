#!/usr/bin/env bash
# warpup run passes the program's input and output through, and reports beside them.
source tests/commands/common.sh
mkdir "$work/my files"
cd "$work/my files"

cat >'my program.cu' <<'END'
#include <stdio.h>
#include <stdlib.h>
__global__ void fill(int *numbers) {
    numbers[threadIdx.x] = threadIdx.x;
}
int main(int, char **argv) {
    int *d_numbers;
    cudaMalloc(&d_numbers, 32 * sizeof(int));
    fill<<<1, atoi(argv[1])>>>(d_numbers);
    cudaDeviceSynchronize();
    cudaFree(d_numbers);
    for (int c; (c = getchar()) != EOF;)
        putchar(c);
    return atoi(argv[2]);
}
END
printf 'any\0bytes\033\377' >input

expect_status 0 "$WARPUP" run --report report.json 'my program.cu' -- 32 0 <input
cmp input "$out" || fail 'the output was changed'
[ ! -s "$err" ] || fail 'a clean run wrote to stderr'
expect_first findings '[]' report.json
expect_first kernel fill report.json
expect_first store_requests 1 report.json
expect_first store_sectors 4 report.json

expect_status 1 "$WARPUP" run --report report.json 'my program.cu' -- 32 7 <input
expect_first exit_status 7 report.json

expect_status 1 "$WARPUP" run --report report.json 'my program.cu' -- 33 0 </dev/null
says 'my program.cu:4: out-of-bounds:'
says '4 |     numbers[threadIdx.x]'
[ ! -s "$out" ] || fail 'a finding went to stdout'
expect_first kind out-of-bounds report.json
expect_first file 'my program.cu' report.json
expect_first line 4 report.json

printf 'int main() {\n    return missing;\n}\n' >broken.cu
expect_status 1 "$WARPUP" run --report report.json broken.cu
expect_first kind build-error report.json
expect_first line 2 report.json
expect_first exit_status null report.json

cat >spin.cu <<'END'
__global__ void spin(int rounds) {
    for (volatile int i = 0; i < rounds; i = i + 1) {}
}
int main() {
    spin<<<1, 1>>>(1000000);
    return cudaDeviceSynchronize();
}
END
expect_status 0 "$WARPUP" run spin.cu
expect_status 1 "$WARPUP" run --instruction-limit 100000 spin.cu
says 'spin.cu:2: no-progress'
