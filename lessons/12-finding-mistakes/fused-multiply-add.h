/* Which depot delivers to each house. */
#pragma once
#include "c_linkage.h"

typedef struct {
    float x, y; // Kilometres.
} Spot;

/* fused-multiply-add.original.c: sets the index of the nearest of depot_count >= 1 depots, for
 * each of n >= 1 houses. Of depots that are equally near, it takes the lowest index. */
C_LINKAGE void choose_depots_on_cpu(int *chosen, const Spot *houses, int n, const Spot *depots,
                                    int depot_count);

/* fused-multiply-add.cu: the same, worked out on the GPU. All three arrays are the host's. */
C_LINKAGE void choose_depots(int *chosen, const Spot *houses, int n, const Spot *depots,
                             int depot_count);

#ifdef WHOLE_PROGRAM // Makes a program of either file.
#include "warpup_checkpoint.h"
#ifndef __CUDACC__
#define choose_depots choose_depots_on_cpu
#endif

/* The streets are 100 metres apart. */
static Spot corner(int across, int up)
{
    Spot spot = {0.1f * (float)across, 0.1f * (float)up};
    return spot;
}

int main(void)
{
    enum { SIDE = 40, N = SIDE * SIDE, DEPOT_COUNT = 24 };
    Spot houses[N], depots[DEPOT_COUNT];
    int chosen[N];
    for (int i = 0; i < N; i++)
        houses[i] = corner(i % SIDE, i / SIDE);
    for (int d = 0; d < DEPOT_COUNT; d++)
        depots[d] = corner(d * 7 % SIDE, d * 23 % SIDE);
    choose_depots(chosen, houses, N, depots, DEPOT_COUNT);
    WARPUP_CHECKPOINT("chosen", chosen, N);
    return 0;
}
#endif
