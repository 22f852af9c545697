// The host pitch of a 2D copy is given in elements, which makes it smaller than the row width in
// bytes.
#include <stdio.h>
#define W 40
#define H 10

__global__ void number_cells(int *image, size_t pitch)
{
    int *row = (int *)((char *)image + blockIdx.x * pitch);
    row[threadIdx.x] = blockIdx.x * W + threadIdx.x;
}

int main(void)
{
    int image[H * W] = {0}, *d_image;
    size_t pitch, row_bytes = W * sizeof(int);
    cudaMallocPitch(&d_image, &pitch, row_bytes, H);
    number_cells<<<H, W>>>(d_image, pitch);
#ifdef FIXED
    cudaMemcpy2D(image, row_bytes, d_image, pitch, row_bytes, H, cudaMemcpyDeviceToHost);
#else
    cudaMemcpy2D(image, W, d_image, pitch, row_bytes, H, cudaMemcpyDeviceToHost); // FAULT
#endif
    cudaFree(d_image);

    int bad = 0;
    for (int i = 0; i < H * W; i++)
        if (image[i] != i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
