/* The sequential program that order-of-sums.cu ports. */
#include "order-of-sums.h"

float total_energy_on_cpu(const float *readings, int n)
{
    float total = 0;
    for (int i = 0; i < n; i++)
        total += readings[i];
    return total;
}
