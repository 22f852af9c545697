/* This is how C builds and frees a table, with cudaMalloc for malloc. Read deep-copy.md first.
 *
 * Check with:  build/bin/warpup check 06-flat-arrays/deep-copy */
#include <vector>

#include "cuda_check.h"
#include "table.h"

// TODO: Build the same table, without the host ever touching d_table[r].
float **table_upload(float *const *rows, const int *counts, int row_count)
{
    float **d_table;
    CUDA_CHECK(cudaMalloc(&d_table, row_count * sizeof(float *)));
    for (int r = 0; r < row_count; r++) {
        size_t row_bytes = counts[r] * sizeof(float);
        CUDA_CHECK(cudaMalloc(&d_table[r], row_bytes));
        CUDA_CHECK(cudaMemcpy(d_table[r], rows[r], row_bytes, cudaMemcpyHostToDevice));
    }
    return d_table;
}

// TODO: Find out where the rows are, in a way that the host may.
void table_download(float *const *rows, float *const *d_table, const int *counts, int row_count)
{
    for (int r = 0; r < row_count; r++) {
        size_t row_bytes = counts[r] * sizeof(float);
        CUDA_CHECK(cudaMemcpy(rows[r], d_table[r], row_bytes, cudaMemcpyDeviceToHost));
    }
}

// TODO: Free everything that table_upload allocated.
void table_free(float **d_table, int row_count)
{
    CUDA_CHECK(cudaFree(d_table));
}
