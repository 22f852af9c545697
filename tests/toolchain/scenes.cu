// Programs that run long, or have mistakes to suppress. The first argument chooses one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

__device__ void put(int *x, int i)
{
    x[i] = 1; // overrun
}

template <int N> __global__ void first(int *x)
{
    put(x, N);
}

__global__ void second(int *x)
{
    put(x, 40);
}

__global__ void spin(int rounds)
{
    for (volatile int i = 0; i < rounds; i = i + 1) {
    }
}

__global__ void add(int *x, int amount)
{
    *x += amount;
}

__device__ __noinline__ int depth_of(volatile int n)
{
    return n ? depth_of(n - 1) * 3 + n : 0;
}

__global__ void recurse(int *x, int n)
{
    *x = depth_of(n);
}

static double now_seconds(void)
{
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

static void refuse_on_many_lines(void)
{
#include "many_lines.inc" // The test writes it.
}

int main(int argc, char **argv)
{
    int *d_x, x = 0, number = argc > 2 ? atoi(argv[2]) : 0;
    auto is = [=](const char *scene) { return strcmp(argv[1], scene) == 0; };
    cudaMalloc(&d_x, 32 * sizeof x); // leak
    cudaMemset(d_x, 0, 32 * sizeof x);
    if (is("mistakes")) {
        first<32><<<1, 1>>>(d_x);
        second<<<1, 1>>>(d_x);
        return cudaDeviceSynchronize();
    }
    if (is("host-access"))
        x = *d_x;
    if (is("spin"))
        spin<<<1, 1>>>(number);
    if (is("slow")) { // However fast the machine, some launch takes over a second.
        fputs("Working: ", stderr);
        for (double seconds = 0; seconds < 1.3; number *= 2) {
            double start = now_seconds();
            spin<<<1000, 1>>>(number);
            cudaDeviceSynchronize();
            seconds = now_seconds() - start;
        }
    }
    for (int i = 0; is("steps") && i < number; i++)
        add<<<1, 1>>>(d_x, 0);
    while (is("converges") && x < 30000) {
        add<<<1, 1>>>(d_x, number);
        cudaMemcpy(&x, d_x, sizeof x, cudaMemcpyDeviceToHost);
    }
    if (is("pinned-flag")) { // Nothing is copied, and yet the host looks at a result.
        int *flag;
        cudaHostAlloc(&flag, sizeof *flag, cudaHostAllocMapped);
        for (*flag = 0; !*flag; cudaDeviceSynchronize())
            add<<<1, 1>>>(flag, 0);
    }
    for (volatile bool goes_on = is("host-loop"); goes_on;) {
    }
    if (is("sleeps"))
        pause();
    if (is("recursion")) {
        cudaDeviceSetLimit(cudaLimitStackSize, number);
        recurse<<<1, 1>>>(d_x, 2000);
    }
    if (is("memory")) {
        void *d_vast = NULL;
        cudaMalloc(&d_vast, (size_t)number << 20);
        cudaFree(d_vast);
    }
    if (is("many"))
        refuse_on_many_lines();
    cudaFree(d_x);
    printf("done %d\n", x);
}
