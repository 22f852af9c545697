// Expect passed: the table and the rows share one allocation, so one cudaFree is enough.
#include <vector>

#include "table.h"

float **table_upload(float *const *rows, const int *counts, int row_count)
{
    std::vector<float> values;
    for (int r = 0; r < row_count; r++)
        values.insert(values.end(), rows[r], rows[r] + counts[r]);
    float **d_table;
    cudaMalloc(&d_table, row_count * sizeof(float *) + values.size() * sizeof(float));
    float *d_row = (float *)(d_table + row_count);
    cudaMemcpy(d_row, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice);
    for (int r = 0; r < row_count; d_row += counts[r++])
        cudaMemcpy(d_table + r, &d_row, sizeof d_row, cudaMemcpyHostToDevice);
    return d_table;
}

void table_download(float *const *rows, float *const *d_table, const int *counts, int row_count)
{
    const float *d_row = (const float *)(d_table + row_count);
    for (int r = 0; r < row_count; d_row += counts[r++])
        cudaMemcpy(rows[r], d_row, counts[r] * sizeof(float), cudaMemcpyDeviceToHost);
}

void table_free(float **d_table, int)
{
    cudaFree(d_table);
}
