/* Takings by the hour, with a thread for each sale. */
#include <assert.h>

#include "assertions.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

static __global__ void book_sales(int *takings, const int *ahead, int shop_count, const Sale *sales,
                                  int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    Sale sale = sales[i];
    assert(sale.shop >= 0 && sale.shop < shop_count);
    // A remainder has the sign of what is divided, so add a day to make that positive.
    int minute = (sale.minute + ahead[sale.shop] + MINUTES_IN_DAY) % MINUTES_IN_DAY;
    assert(minute >= 0 && minute < MINUTES_IN_DAY);
    int hour = minute / MINUTES_IN_HOUR;
    atomicAdd(&takings[sale.shop * HOURS + hour], sale.cents);
}

void add_up_sales(int *d_takings, const int *d_ahead, int shop_count, const Sale *d_sales, int n)
{
    CUDA_CHECK(cudaMemset(d_takings, 0, shop_count * HOURS * sizeof *d_takings));
    if (n == 0)
        return;
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    book_sales<<<block_count, BLOCK_SIZE>>>(d_takings, d_ahead, shop_count, d_sales, n);
    CUDA_CHECK(cudaGetLastError());
}
