#include "harness/cusparse_peer.h"

#include <cusparse.h>

static cusparseHandle_t handle;
static cusparseConstSpMatDescr_t matrix;
static cusparseConstDnVecDescr_t x;
static cusparseDnVecDescr_t y;
static void *d_buffer;
static const float ONE = 1, ZERO = 0;

#define PRODUCT                                                                      \
    handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &ONE, matrix, x, &ZERO, y, CUDA_R_32F, \
        CUSPARSE_SPMV_CSR_ALG1

static void check(bench *b, cusparseStatus_t status)
{
    if (status != CUSPARSE_STATUS_SUCCESS)
        bench_fail(b, "cuSPARSE failed: %s", cusparseGetErrorString(status));
}

void cusparse_open(bench *b, float *d_y, Matrix a, const float *d_x)
{
    check(b, cusparseCreate(&handle));
    check(b, cusparseCreateConstCsr(&matrix, a.row_count, a.row_count, a.entry_count, a.starts,
                                    a.columns, a.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                    CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    check(b, cusparseCreateConstDnVec(&x, a.row_count, d_x, CUDA_R_32F));
    check(b, cusparseCreateDnVec(&y, a.row_count, d_y, CUDA_R_32F));
    size_t buffer_bytes = 0;
    check(b, cusparseSpMV_bufferSize(PRODUCT, &buffer_bytes));
    d_buffer = bench_device(b, buffer_bytes);
    check(b, cusparseSpMV_preprocess(PRODUCT, d_buffer));
}

void cusparse_multiply(bench *b, void *)
{
    check(b, cusparseSpMV(PRODUCT, d_buffer));
}

void cusparse_close(bench *, void *)
{
    cusparseDestroyDnVec(y);
    cusparseDestroyDnVec(x);
    cusparseDestroySpMat(matrix);
    cusparseDestroy(handle);
}
