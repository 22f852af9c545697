/* The sequential program that first-difference.cu ports. */
#include <stdlib.h>

#include "first-difference.h"

static float outflow_of(Pond pond, float water)
{
    float left = water * (1 - pond.outlet);
    if (left > pond.capacity)
        left = pond.capacity;
    return water - left;
}

void run_ponds_on_cpu(float *water, const Pond *ponds, int n, const float *rain, int day_count)
{
    float *outflow = (float *)calloc(n, sizeof *outflow);
    float *inflow = (float *)calloc(n, sizeof *inflow);
    if (!outflow || !inflow)
        abort();

    for (int day = 0; day < day_count; day++) {
        for (int i = 0; i < n; i++)
            water[i] += rain[day] * ponds[i].catchment;
        WARPUP_CHECKPOINT("rained on", water, n);

        for (int i = 0; i < n; i++)
            outflow[i] = outflow_of(ponds[i], water[i]);
        WARPUP_CHECKPOINT("outflow", outflow, n);

        for (int i = 0; i < n; i++)
            if (ponds[i].below != SEA)
                inflow[ponds[i].below] += outflow[i];
        WARPUP_CHECKPOINT("inflow", inflow, n);

        for (int i = 0; i < n; i++) {
            water[i] += inflow[i] - outflow[i];
            inflow[i] = 0;
        }
        WARPUP_CHECKPOINT("settled", water, n);
    }
    free(inflow);
    free(outflow);
}
