#include "harness/cublas_peer.h"

#include <cublas_v2.h>

static cublasHandle_t handle;

void cublas_open(bench *b, void *)
{
    cublasStatus_t status = cublasCreate(&handle);
    if (status != CUBLAS_STATUS_SUCCESS)
        bench_fail(b, "cublasCreate failed: %s", cublasGetStatusString(status));
}

void cublas_close(bench *, void *)
{
    cublasDestroy(handle);
}

/* A call that fails leaves c unwritten, which the benchmark's check then reports. */
void multiply_with_cublas(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    // cuBLAS stores by columns, so it sees our matrices transposed. The transpose of c is b' a'.
    const float one = 1, zero = 0;
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, d_b, n, d_a, k, &zero, d_c, n);
}
