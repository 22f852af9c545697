// The second file of scenes.cu.
static __global__ void fill(int *out)
{
    out[threadIdx.x] = 2;
}

int from_other_file(int *d_out)
{
    int result = 0;
    fill<<<1, 1>>>(d_out);
    cudaMemcpy(&result, d_out, sizeof result, cudaMemcpyDeviceToHost);
    return result;
}
