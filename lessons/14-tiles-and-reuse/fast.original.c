/* The sequential programs behind fast-total.cu, fast-scan.cu and fast-transpose.cu. */
#include "fast.h"

float total_on_cpu(const float *values, int n)
{
    double total = 0; // A float would stop growing at 2^24 times the size of a value.
    for (int i = 0; i < n; i++)
        total += values[i];
    return (float)total;
}

void scan_on_cpu(int *offsets, const int *counts, int n)
{
    int total = 0;
    for (int i = 0; i < n; i++) {
        offsets[i] = total;
        total += counts[i];
    }
}

void transpose_on_cpu(float *turned, const float *matrix, int rows, int columns)
{
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            turned[c * rows + r] = matrix[r * columns + c];
}
