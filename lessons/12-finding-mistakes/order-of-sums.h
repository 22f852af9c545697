/* The energy that many meters have counted. */
#pragma once
#include "c_linkage.h"

/* order-of-sums.original.c: the sum of n >= 0 readings, none of which is negative. */
C_LINKAGE float total_energy_on_cpu(const float *readings, int n);

/* order-of-sums.cu: the same, added up on the GPU. The readings are the host's. */
C_LINKAGE float total_energy(const float *readings, int n);

#ifdef WHOLE_PROGRAM // Makes a program of either file. Its argument may be "ones".
#include <stdio.h>
#include <string.h>

#include "warpup_checkpoint.h"
#ifndef __CUDACC__
#define total_energy total_energy_on_cpu
#endif

int main(int argc, char **argv)
{
    enum { N = 1000000 };
    static float readings[N];
    int are_ones = argc > 1 && strcmp(argv[1], "ones") == 0;
    double in_doubles = 0;
    for (int i = 0; i < N; i++) {
        readings[i] = are_ones ? 1 : 0.1f * (float)(1 + i % 7);
        in_doubles += readings[i];
    }
    float total = total_energy(readings, N);
    WARPUP_CHECKPOINT("total", &total, 1);
    printf("The total is %.1f, and in doubles %.1f\n", total, in_doubles);
    return 0;
}
#endif
