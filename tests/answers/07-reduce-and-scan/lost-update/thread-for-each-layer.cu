// Expect over-budget: there is no race, but every thread reads every height.
#include "census.h"

__global__ void tally(int *counts, const float *y, int n)
{
    int count = 0;
    for (int i = 0; i < n; i++)
        count += floorf(y[i]) == threadIdx.x;
    counts[threadIdx.x] = count;
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    tally<<<1, layer_count>>>(d_counts, d_y, n);
}
