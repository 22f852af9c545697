// The kernel tests the child links of a freshly allocated tree node as if cudaMalloc had set them
// to null.
#include <stdio.h>

struct Branch {
    Branch *child[4];
};

__global__ void find_children(const Branch *top, int *present)
{
    int k = threadIdx.x;
    present[k] = top->child[k] != NULL; // FAULT
}

int main(void)
{
    int present[4] = {-1, -1, -1, -1}, *d_present;
    Branch *d_top;
    cudaMalloc(&d_top, sizeof(Branch));
#ifdef FIXED
    cudaMemset(d_top, 0, sizeof(Branch));
#endif
    cudaMalloc(&d_present, sizeof present);
    find_children<<<1, 4>>>(d_top, d_present);
    cudaMemcpy(present, d_present, sizeof present, cudaMemcpyDeviceToHost);
    cudaFree(d_top);
    cudaFree(d_present);

    int bad = 0;
    for (int i = 0; i < 4; i++)
        if (present[i] != 0)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
