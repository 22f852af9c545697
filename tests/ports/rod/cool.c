#include "cool.h"

void cool(float *heat, int n, int steps)
{
    for (int i = 0; i < n; i++)
        for (int step = 0; step < steps; step++)
            heat[i] -= heat[i] * heat[i] * RATE / 100;
}
