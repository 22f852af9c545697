// The host relaunches until nothing changes, but never clears the flag that says something did.
#include <stdio.h>

__global__ void relax(int *v, int *changed)
{
    if (v[threadIdx.x] < 5) {
        v[threadIdx.x]++;
        *changed = 1;
    }
}

int main(void)
{
    int changed = 1, first = 0, *d_v, *d_changed;
    cudaMalloc(&d_v, 64 * sizeof(int));
    cudaMalloc(&d_changed, sizeof changed);
    cudaMemset(d_v, 0, 64 * sizeof(int));
    while (changed) { // FAULT
#ifdef FIXED
        cudaMemset(d_changed, 0, sizeof changed);
#endif
        relax<<<1, 64>>>(d_v, d_changed);                                        // FAULT
        cudaMemcpy(&changed, d_changed, sizeof changed, cudaMemcpyDeviceToHost); // FAULT
    }
    cudaMemcpy(&first, d_v, sizeof first, cudaMemcpyDeviceToHost);
    cudaFree(d_v);
    cudaFree(d_changed);

    int bad = first != 5;
    puts(bad ? "wrong" : "ok");
    return bad;
}
