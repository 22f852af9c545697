// The clean-up code fetches the inner pointer out of a device struct, which the host cannot read.
#include <stdio.h>
#define N 64

struct Series {
    int first;
    int *terms;
};

__global__ void expand(const Series *s)
{
    s->terms[threadIdx.x] = s->first + threadIdx.x;
}

int main(void)
{
    int terms[N] = {0};
    Series series = {100, NULL}, *d_series;
    cudaMalloc(&series.terms, sizeof terms);
    cudaMalloc(&d_series, sizeof series);
    cudaMemcpy(d_series, &series, sizeof series, cudaMemcpyHostToDevice);
    expand<<<1, N>>>(d_series);
    cudaMemcpy(terms, series.terms, sizeof terms, cudaMemcpyDeviceToHost);
#ifdef FIXED
    cudaFree(series.terms);
#else
    cudaFree(d_series->terms); // FAULT
#endif
    cudaFree(d_series);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (terms[i] != 100 + i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
