// The end of a Thrust range is computed from the size in bytes.
#include <stdio.h>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#define N 500

int main(void)
{
    int v[N], *d_v;
    for (int i = 0; i < N; i++)
        v[i] = 1;
    cudaMalloc(&d_v, sizeof v);
    cudaMemcpy(d_v, v, sizeof v, cudaMemcpyHostToDevice);
#ifdef FIXED
    thrust::inclusive_scan(thrust::device, d_v, d_v + N, d_v);
#else
    thrust::inclusive_scan(thrust::device, d_v, d_v + sizeof v, d_v); // FAULT
#endif
    cudaMemcpy(v, d_v, sizeof v, cudaMemcpyDeviceToHost);
    cudaFree(d_v);

    int bad = v[N - 1] != N;
    puts(bad ? "wrong" : "ok");
    return bad;
}
