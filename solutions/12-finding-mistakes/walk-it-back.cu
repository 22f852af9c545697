/* The gaps in a time trial, by way of a board of results. */
#include "cuda_check.h"
#include "walk-it-back.h"

enum { BLOCK_SIZE = 128 };

static __global__ void find_times(float *times, const Rider *riders, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        times[i] = riders[i].finish - riders[i].start;
}

/* A rider's place is the number of those above, so the winner's is 0. */
static __global__ void find_places(int *places, const float *times, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float own = times[i];
    int place = 0;
    for (int j = 0; j < n; j++)
        place += times[j] < own || (times[j] == own && j < i);
    places[i] = place;
}

/* The board has the times in order, with the winner's first. */
static __global__ void fill_board(float *board, const float *times, const int *places, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        board[places[i]] = times[i]; // No two riders share a place, so this is no race.
}

static __global__ void read_board(float *gaps, const float *board, const float *times,
                                  const int *places, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        gaps[i] = places[i] == 0 ? 0 : times[i] - board[places[i] - 1];
}

void find_gaps(float *d_gaps, const Rider *d_riders, int n)
{
    if (n == 0)
        return;
    float *d_times, *d_board;
    int *d_places;
    CUDA_CHECK(cudaMalloc(&d_times, n * sizeof *d_times));
    CUDA_CHECK(cudaMalloc(&d_places, n * sizeof *d_places));
    CUDA_CHECK(cudaMalloc(&d_board, n * sizeof *d_board));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    find_times<<<block_count, BLOCK_SIZE>>>(d_times, d_riders, n);
    find_places<<<block_count, BLOCK_SIZE>>>(d_places, d_times, n);
    fill_board<<<block_count, BLOCK_SIZE>>>(d_board, d_times, d_places, n);
    read_board<<<block_count, BLOCK_SIZE>>>(d_gaps, d_board, d_times, d_places, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_board));
    CUDA_CHECK(cudaFree(d_places));
    CUDA_CHECK(cudaFree(d_times));
}
