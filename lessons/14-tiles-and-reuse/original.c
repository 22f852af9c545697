/* The sequential programs of the exercises that are the same for every student. */
#include "matrices.h"
#include "smoothing.h"

void smooth_on_cpu(float *smoothed, const float *signal, const float *weights, int radius, int n)
{
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int w = 0; w <= 2 * radius; w++) {
            int at = i - radius + w;
            sum += weights[w] * signal[at < 0 ? 0 : at < n ? at : n - 1];
        }
        smoothed[i] = sum;
    }
}

void multiply_on_cpu(float *c, const float *a, const float *b, int m, int n, int k)
{
    // The innermost loop runs along rows, which is the order that suits a CPU's cache.
    for (int row = 0; row < m; row++) {
        for (int column = 0; column < n; column++)
            c[row * n + column] = 0;
        for (int i = 0; i < k; i++)
            for (int column = 0; column < n; column++)
                c[row * n + column] += a[row * k + i] * b[i * n + column];
    }
}
