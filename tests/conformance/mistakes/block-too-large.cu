// A 64 by 64 block has 4096 threads, four times the limit, so the kernel never runs.
#include <stdio.h>
#define SIDE 64

__global__ void checkerboard(int *board)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    board[y * SIDE + x] = (x + y) % 2;
}

int main(void)
{
    int board[SIDE * SIDE] = {0}, *d_board;
    cudaMalloc(&d_board, sizeof board);
    cudaMemset(d_board, 0, sizeof board);
#ifdef FIXED
    dim3 block(16, 16);
#else
    dim3 block(SIDE, SIDE);
#endif
    dim3 grid(SIDE / block.x, SIDE / block.y);
    checkerboard<<<grid, block>>>(d_board); // FAULT
    cudaMemcpy(board, d_board, sizeof board, cudaMemcpyDeviceToHost);
    cudaFree(d_board);

    int bad = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        if (board[i] != (i / SIDE + i % SIDE) % 2)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
