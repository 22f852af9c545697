#include "rod_step.h"

#include "rod.cuh"

void queue_rod_step(float *d_next, const float *d_now, int n, cudaStream_t stream)
{
    queue_conduction(d_next, d_now, ROD_RATE, n, stream);
}
