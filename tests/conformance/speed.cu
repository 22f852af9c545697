// Times three kernels against the same work as plain C loops, in one process; prints how many times
// slower each is.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef SIDE
#define SIDE 64
#endif
#ifndef CLOCK
#define CLOCK CLOCK_MONOTONIC
#endif
enum { COUNT = SIDE * SIDE * SIDE, THREADS = 256, ROUNDS = 5 };

__global__ void update(float *y, const float *v)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < COUNT)
        y[i] -= v[i] * 16.0f * 0.001f;
}

__global__ void reduce(float *out, const float *in)
{
    __shared__ float sums[THREADS];
    int t = threadIdx.x;
    sums[t] = in[blockIdx.x * THREADS + t];
    __syncthreads();
    for (int half = THREADS / 2; half > 0; half /= 2) {
        if (t < half)
            sums[t] += sums[t + half];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = sums[0];
}

__host__ __device__ inline float laplacian(const float *in, int i)
{
    return in[i - 1] + in[i + 1] + in[i - SIDE] + in[i + SIDE] + in[i - SIDE * SIDE] +
           in[i + SIDE * SIDE] - 6.0f * in[i];
}

__global__ void stencil(float *out, const float *in)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y,
        z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < 1 || y < 1 || z < 1 || x >= SIDE - 1 || y >= SIDE - 1 || z >= SIDE - 1)
        return;
    int i = (z * SIDE + y) * SIDE + x;
    out[i] = laplacian(in, i);
}

__attribute__((noinline)) static void on_host(int kernel, float *out, const float *in)
{
    if (kernel == 0)
        for (int i = 0; i < COUNT; i++)
            out[i] -= in[i] * 16.0f * 0.001f;
    if (kernel == 1)
        for (int block = 0; block < COUNT / THREADS; block++) {
            float sums[THREADS];
            for (int t = 0; t < THREADS; t++)
                sums[t] = in[block * THREADS + t];
            for (int half = THREADS / 2; half > 0; half /= 2)
                for (int t = 0; t < half; t++)
                    sums[t] += sums[t + half];
            out[block] = sums[0];
        }
    if (kernel == 2)
        for (int z = 1; z < SIDE - 1; z++)
            for (int y = 1; y < SIDE - 1; y++)
                for (int x = 1; x < SIDE - 1; x++)
                    out[(z * SIDE + y) * SIDE + x] = laplacian(in, (z * SIDE + y) * SIDE + x);
}

static void on_device(int kernel, float *out, const float *in)
{
    if (kernel == 0)
        update<<<COUNT / THREADS, THREADS>>>(out, in);
    if (kernel == 1)
        reduce<<<COUNT / THREADS, THREADS>>>(out, in);
    if (kernel == 2)
        stencil<<<dim3(SIDE / 8, SIDE / 8, SIDE / 4), dim3(8, 8, 4)>>>(out, in);
    cudaDeviceSynchronize();
}

static double best_ns(void (*work)(int, float *, const float *), int kernel, float *out,
                      const float *in)
{
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        struct timespec start, end;
        clock_gettime(CLOCK, &start);
        work(kernel, out, in);
        clock_gettime(CLOCK, &end);
        best = fmin(best, (end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec));
    }
    return best;
}

int main(void)
{
    static float in[COUNT], expected[COUNT], actual[COUNT];
    const char *names[] = {"update", "reduce", "stencil"};
    float *d_in, *d_out;
    int wrong = 0;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof in);
    for (int kernel = 0; kernel < 3; kernel++) {
        for (int i = 0; i < COUNT; i++)
            in[i] = expected[i] = (float)(i * 7 % 13);
        cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
        cudaMemcpy(d_out, in, sizeof in, cudaMemcpyHostToDevice);
        double host = best_ns(on_host, kernel, expected, in),
               device = best_ns(on_device, kernel, d_out, d_in);
        cudaMemcpy(actual, d_out, sizeof in, cudaMemcpyDeviceToHost);
        for (int i = 0; i < COUNT; i++)
            wrong += !(fabsf(actual[i] - expected[i]) < 1e-4f);
        printf("%s %.1f times plain C (%.2f ns an element)\n", names[kernel], device / host,
               device / COUNT);
    }
    cudaFree(d_in);
    cudaFree(d_out);
    puts(wrong ? "wrong" : "ok");
    return wrong != 0;
}
