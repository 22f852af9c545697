/* The best marks, with a thread for each athlete. Read debugger.md first.
 *
 * Check with:  build/bin/warpup check 12-finding-mistakes/debugger */
#include "cuda_check.h"
#include "debugger.h"

enum { BLOCK_SIZE = 64 };

/* `best` has the best marks so far, in falling order. */
static __device__ void keep_if_good(float *best, float mark)
{
    int place = KEPT;
    while (place > 0 && mark > best[place - 1])
        place--;
    if (place == KEPT)
        return;
    for (int k = place + 1; k < KEPT; k++)
        best[k] = best[k - 1];
    best[place] = mark;
}

static __global__ void find_totals(float *totals, const float *marks, int n, int jump_count)
{
    int athlete = blockIdx.x * blockDim.x + threadIdx.x;
    if (athlete >= n)
        return;
    float best[KEPT] = {0};
    for (int jump = 0; jump < jump_count; jump++) {
        float mark = marks[jump * n + athlete];
        keep_if_good(best, mark);
    }
    float total = 0;
    for (int k = 0; k < KEPT; k++)
        total += best[k];
    totals[athlete] = total;
}

void add_best(float *totals, const float *marks, int n, int jump_count)
{
    size_t marks_bytes = jump_count * n * sizeof *marks;
    float *d_marks, *d_totals;
    CUDA_CHECK(cudaMalloc(&d_marks, marks_bytes));
    CUDA_CHECK(cudaMalloc(&d_totals, n * sizeof *totals));
    CUDA_CHECK(cudaMemcpy(d_marks, marks, marks_bytes, cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    find_totals<<<block_count, BLOCK_SIZE>>>(d_totals, d_marks, n, jump_count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(totals, d_totals, n * sizeof *totals, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_totals));
    CUDA_CHECK(cudaFree(d_marks));
}
