/* The sequential program that skip-ahead.cu ports. */
#include "skip-ahead.h"

uint64_t shake_on_cpu(float *x, int n, int kick_count, uint64_t state)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < kick_count; k++)
            x[i] += draw(&state);
    return state;
}
