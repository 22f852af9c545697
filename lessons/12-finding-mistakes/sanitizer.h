/* The peaks in a signal. */
#pragma once
#include "c_linkage.h"

/* sanitizer.original.c: how many of n >= 0 samples are higher than both their neighbours. The first
 * and the last have only one, and never count. */
C_LINKAGE int count_peaks_on_cpu(const float *samples, int n);

/* sanitizer.cu: the same, counted on the GPU. The samples are the host's. */
C_LINKAGE int count_peaks(const float *samples, int n);

#ifdef WHOLE_PROGRAM // Makes a program of either file.
#include <stdio.h>
#ifndef __CUDACC__
#define count_peaks count_peaks_on_cpu
#endif

int main(void)
{
    enum { N = 1024 };
    float samples[N];
    for (int i = 0; i < N; i++)
        samples[i] = i % 16 == 8 ? 5.0f : 0.0f; // 64 beats.
    printf("%d peaks\n", count_peaks(samples, N));
    return 0;
}
#endif
