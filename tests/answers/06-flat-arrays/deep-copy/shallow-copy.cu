// Expect host-pointer: the table arrives, and still points at the rows on the host.
#include <vector>

#include "cuda_check.h"
#include "table.h"

float **table_upload(float *const *rows, const int *counts, int row_count)
{
    std::vector<float *> d_rows(row_count);
    for (int r = 0; r < row_count; r++) {
        size_t row_bytes = counts[r] * sizeof(float);
        CUDA_CHECK(cudaMalloc(&d_rows[r], row_bytes));
        CUDA_CHECK(cudaMemcpy(d_rows[r], rows[r], row_bytes, cudaMemcpyHostToDevice));
    }

    float **d_table;
    size_t table_bytes = row_count * sizeof(float *);
    CUDA_CHECK(cudaMalloc(&d_table, table_bytes));
    CUDA_CHECK(cudaMemcpy(d_table, rows, table_bytes, cudaMemcpyHostToDevice));
    return d_table;
}

static std::vector<float *> fetch_table(float *const *d_table, int row_count)
{
    std::vector<float *> d_rows(row_count);
    size_t table_bytes = row_count * sizeof(float *);
    CUDA_CHECK(cudaMemcpy(d_rows.data(), d_table, table_bytes, cudaMemcpyDeviceToHost));
    return d_rows;
}

void table_download(float *const *rows, float *const *d_table, const int *counts, int row_count)
{
    std::vector<float *> d_rows = fetch_table(d_table, row_count);
    for (int r = 0; r < row_count; r++) {
        size_t row_bytes = counts[r] * sizeof(float);
        CUDA_CHECK(cudaMemcpy(rows[r], d_rows[r], row_bytes, cudaMemcpyDeviceToHost));
    }
}

void table_free(float **d_table, int row_count)
{
    std::vector<float *> d_rows = fetch_table(d_table, row_count);
    for (int r = 0; r < row_count; r++)
        CUDA_CHECK(cudaFree(d_rows[r]));
    CUDA_CHECK(cudaFree(d_table));
}
