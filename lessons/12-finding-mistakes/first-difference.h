/* Ponds that drain into each other, day by day. */
#pragma once
#include "c_linkage.h"
#include "warpup_checkpoint.h"

enum { SEA = -1 };

typedef struct {
    float catchment; // The water that it gains from each unit of rain.
    float outlet;    // The share of its water that it lets out in a day.
    float capacity;  // What is still above this then spills over.
    int below;       // The pond that gets both, or SEA.
} Pond;

/* first-difference.original.c: takes the water in n >= 1 ponds through day_count >= 0 days. */
C_LINKAGE void run_ponds_on_cpu(float *water, const Pond *ponds, int n, const float *rain,
                                int day_count);

/* first-difference.cu: the same, worked out on the GPU. All three arrays are the host's. */
C_LINKAGE void run_ponds(float *water, const Pond *ponds, int n, const float *rain, int day_count);

#ifdef WHOLE_PROGRAM // Makes a program of either file.
#ifndef __CUDACC__
#define run_ponds run_ponds_on_cpu
#endif

int main(void)
{
    enum { N = 500, DAY_COUNT = 10 };
    const float rain[DAY_COUNT] = {1, 0, 2, 1, 0, 3, 14, 2, 0, 1};
    Pond ponds[N];
    float water[N];
    for (int i = 0; i < N; i++) {
        Pond pond = {1 + (float)(i % 3), 0.25f, i % 40 == 37 ? 30.0f : 400.0f, i / 2 - 1};
        ponds[i] = pond;
        water[i] = 8;
    }
    run_ponds(water, ponds, N, rain, DAY_COUNT);
    printf("Pond 0 ends with %.2f\n", water[0]);
    return 0;
}
#endif
