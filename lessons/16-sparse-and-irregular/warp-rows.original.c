/* The sequential program that warp-rows.cu ports. */
#include "warp-rows.h"

void multiply_on_cpu(float *y, Matrix a, const float *x)
{
    for (int i = 0; i < a.row_count; i++) {
        y[i] = 0;
        for (int e = a.starts[i]; e < a.starts[i + 1]; e++)
            y[i] += a.values[e] * x[a.columns[e]];
    }
}
