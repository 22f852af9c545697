// For a vector of vectors only the table of row addresses is uploaded, so every row is still on the
// host.
#include <stdio.h>
#include <vector>
#define ROWS 8
#define COLS 16

__global__ void row_sums(int **rows, int *sums)
{
    int r = threadIdx.x, total = 0;
    for (int c = 0; c < COLS; c++)
        total += rows[r][c]; // FAULT
    sums[r] = total;
}

int main(void)
{
    std::vector<std::vector<int>> grid(ROWS);
    int *rows[ROWS], sums[ROWS] = {0}, **d_rows, *d_sums;
    for (int r = 0; r < ROWS; r++) {
        grid[r].assign(COLS, r + 1);
#ifdef FIXED
        cudaMalloc(&rows[r], COLS * sizeof(int));
        cudaMemcpy(rows[r], grid[r].data(), COLS * sizeof(int), cudaMemcpyHostToDevice);
#else
        rows[r] = grid[r].data();
#endif
    }
    cudaMalloc(&d_rows, sizeof rows);
    cudaMalloc(&d_sums, sizeof sums);
    cudaMemcpy(d_rows, rows, sizeof rows, cudaMemcpyHostToDevice); // FAULT
    row_sums<<<1, ROWS>>>(d_rows, d_sums);                         // FAULT
    cudaMemcpy(sums, d_sums, sizeof sums, cudaMemcpyDeviceToHost);
#ifdef FIXED
    for (int r = 0; r < ROWS; r++)
        cudaFree(rows[r]);
#endif
    cudaFree(d_rows);
    cudaFree(d_sums);

    int bad = 0;
    for (int i = 0; i < ROWS; i++)
        if (sums[i] != COLS * (i + 1))
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
