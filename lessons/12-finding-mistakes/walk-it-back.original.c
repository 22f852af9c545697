/* The sequential program that walk-it-back.cu ports. */
#include <math.h>

#include "walk-it-back.h"

void find_gaps_on_cpu(float *gaps, const Rider *riders, int n)
{
    for (int i = 0; i < n; i++) {
        float own = riders[i].finish - riders[i].start, least = INFINITY;
        for (int j = 0; j < n; j++) {
            float other = riders[j].finish - riders[j].start;
            if (other < own || (other == own && j < i))
                least = fminf(least, own - other);
        }
        gaps[i] = isinf(least) ? 0 : least;
    }
}
