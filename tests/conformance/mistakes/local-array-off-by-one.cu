// The z component of a three-element local array is fetched from index 3 instead of index 2.
#include <stdio.h>
#define N 64

__global__ void component(const int *xyz, int *out, int axis)
{
    int i = threadIdx.x, point[3];
    for (int k = 0; k < 3; k++)
        point[k] = xyz[3 * i + k];
    out[i] = point[axis]; // FAULT
}

int main(void)
{
    int xyz[3 * N], z[N] = {0}, *d_xyz, *d_z;
    for (int i = 0; i < 3 * N; i++)
        xyz[i] = i;
    cudaMalloc(&d_xyz, sizeof xyz);
    cudaMalloc(&d_z, sizeof z);
    cudaMemcpy(d_xyz, xyz, sizeof xyz, cudaMemcpyHostToDevice);
#ifdef FIXED
    int z_axis = 2;
#else
    int z_axis = 3;
#endif
    component<<<1, N>>>(d_xyz, d_z, z_axis);
    cudaMemcpy(z, d_z, sizeof z, cudaMemcpyDeviceToHost);
    cudaFree(d_xyz);
    cudaFree(d_z);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (z[i] != 3 * i + 2)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
