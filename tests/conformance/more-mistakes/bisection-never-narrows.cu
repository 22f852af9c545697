// A binary search sets its lower end to the middle, so it stalls when one element is left.
#include <stdio.h>

__global__ void search(const int *sorted, int n, int *out)
{
    int low = 0, high = n;
    while (low < high) {               // FAULT
        int middle = (low + high) / 2; // FAULT
#ifdef FIXED
        if (sorted[middle] < threadIdx.x)
            low = middle + 1;
#else
        if (sorted[middle] < threadIdx.x)
            low = middle; // FAULT
#endif
        else
            high = middle; // FAULT
    }
    out[threadIdx.x] = low;
}

int main(void)
{
    int v[256], *d_v, *d_out;
    for (int i = 0; i < 256; i++)
        v[i] = 2 * i;
    cudaMalloc(&d_v, sizeof v);
    cudaMalloc(&d_out, sizeof v);
    cudaMemcpy(d_v, v, sizeof v, cudaMemcpyHostToDevice);
    search<<<1, 256>>>(d_v, 256, d_out);
    cudaMemcpy(v, d_out, sizeof v, cudaMemcpyDeviceToHost);
    cudaFree(d_v);
    cudaFree(d_out);

    int bad = v[100] != 50;
    puts(bad ? "wrong" : "ok");
    return bad;
}
