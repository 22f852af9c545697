/* The sequential program that plain-product.cu, tiled-product.cu and register-tiles.cu port. */
#include <math.h>

#include "product.h"

typedef struct {
    const float *values;
    int rows, columns;
} Matrix;

static float a_at(Matrix a, int row, int column)
{
    return a.values[row * a.columns + column];
}

static float b_at(Matrix b, int row, int column)
{
    return b.values[row * b.columns + column];
}

/* Turns a finished sum into an element of c. */
static void put(float *element, float sum)
{
    float result = sum;
    *element = result;
}

void product_on_cpu(float *c, const float *a, const float *b, int m, int n, int k)
{
    Matrix left = {a, m, k}, right = {b, k, n};
    for (int row = 0; row < m; row++)
        for (int column = 0; column < n; column++) {
            float sum = 0;
            for (int i = 0; i < k; i++)
                sum += a_at(left, row, i) * b_at(right, i, column);
            put(&c[row * n + column], sum);
        }
}
