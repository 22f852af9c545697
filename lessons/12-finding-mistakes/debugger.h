/* A long jump, in which each athlete's three best marks count. */
#pragma once
#include "c_linkage.h"

enum { KEPT = 3 };

/* debugger.original.c: sets the total of the KEPT best marks of each of n >= 1 athletes, or of all
 * their marks if there are fewer. A mark is marks[jump * n + athlete], and is 0 or more. */
C_LINKAGE void add_best_on_cpu(float *totals, const float *marks, int n, int jump_count);

/* debugger.cu: the same, worked out on the GPU. Both arrays are the host's. */
C_LINKAGE void add_best(float *totals, const float *marks, int n, int jump_count);

#ifdef WHOLE_PROGRAM // Makes a program of either file.
#include <stdio.h>
#ifndef __CUDACC__
#define add_best add_best_on_cpu
#endif

int main(void)
{
    enum { N = 100, JUMP_COUNT = 4 };
    const float tiring[JUMP_COUNT] = {8, 7, 6, 5}, uneven[JUMP_COUNT] = {7, 6, 8, 5};
    float marks[JUMP_COUNT * N], totals[N];
    for (int i = 0; i < JUMP_COUNT * N; i++)
        marks[i] = i % N == 70 ? uneven[i / N] : tiring[i / N];
    add_best(totals, marks, N, JUMP_COUNT);
    for (int a = 69; a <= 71; a++)
        printf("athlete %d jumps %g, %g, %g and %g, for a total of %g\n", a, marks[a], marks[N + a],
               marks[2 * N + a], marks[3 * N + a], totals[a]);
    return 0;
}
#endif
