// Kernels that each lean on one part of a card. model.py says what must be predicted for them.
#include "timed.h"

const int BLOCKS = 264, THREADS = 256, N = BLOCKS * THREADS;

__global__ void empty()
{
}

__global__ void many_blocks()
{
}

template <class T> __device__ void iterate(float *values, T step)
{
    T x = values[thread_number()];
#pragma unroll 32
    for (int i = 0; i < 512; i++)
        x = x * x + step;
    values[thread_number()] = x;
}

__global__ void floats(float *values)
{
    iterate(values, 0.125f);
}

__global__ void doubles(float *values)
{
    iterate(values, 0.125);
}

__global__ void sines(float *values)
{
    float x = values[thread_number()];
    for (int i = 0; i < 128; i++)
        x = __sinf(x);
    values[thread_number()] = x;
}

__global__ void one_address(unsigned *total)
{
    atomicAdd(total + threadIdx.y, threadIdx.x);
}

__global__ void one_bank(float *values)
{
    __shared__ float table[32 * 32];
    for (int i = threadIdx.x; i < 32 * 32; i += THREADS)
        table[i] = i;
    __syncthreads(); // The table is whole.
    float sum = 0;
    for (int i = 0; i < 32; i++)
        sum += ((volatile float *)table)[threadIdx.x % 32 * 32 + i];
    values[thread_number()] = sum;
}

__global__ void chase(unsigned *zeros)
{
    unsigned at = 0;
    for (int i = 0; i < 256; i++)
        at += 32 + zeros[at];
    zeros[0] = at % 32;
}

__global__ void __launch_bounds__(THREADS) much_shared(float *values)
{
    __shared__ float table[11 * 1024];
    table[threadIdx.x] = values[thread_number()];
    __syncthreads(); // Each thread reads its neighbour's.
    values[thread_number()] = table[threadIdx.x ^ 1];
}

__device__ __noinline__ int count_calls(int depth)
{
    return depth < 2 ? 1 : count_calls(depth - 1) + count_calls(depth - 2) + 1;
}

__global__ void recursion(unsigned *out, int depth)
{
    out[thread_number()] = count_calls(depth);
}

// Threads take their items from a counter, or by their index.
__global__ void by_ticket(float *values, unsigned *counter)
{
    for (unsigned i; (i = atomicAdd(counter, 1)) < N;)
        values[i] = powf(values[i], 0.7f);
}

__global__ void by_index(float *values)
{
    for (unsigned i = thread_number(); i < N; i += thread_count())
        values[i] = powf(values[i], 0.7f);
}

int main()
{
    float *d_values = zeros<float>(N);
    unsigned *d_words = zeros<unsigned>(N);
    empty<<<1, 1>>>();
    many_blocks<<<1 << 15, 1>>>();
    floats<<<BLOCKS, THREADS>>>(d_values);
    doubles<<<BLOCKS, THREADS>>>(d_values);
    sines<<<BLOCKS, THREADS>>>(d_values);
    one_bank<<<BLOCKS, THREADS>>>(d_values);
    much_shared<<<BLOCKS, THREADS>>>(d_values);
    chase<<<1, 1>>>(d_words);
    one_address<<<BLOCKS, THREADS>>>(d_words);
    recursion<<<BLOCKS, THREADS>>>(d_words, 6);
    by_ticket<<<66, THREADS>>>(d_values, zeros<unsigned>(1));
    by_index<<<66, THREADS>>>(d_values);
    require(cudaDeviceSynchronize(), "a kernel");
}
