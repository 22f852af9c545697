// The pitch is a byte count but is added to an int pointer, so the rows land four times too far
// apart.
#include <stdio.h>
#define W 50
#define H 20

__global__ void number_cells(int *image, size_t pitch)
{
    int x = threadIdx.x, y = blockIdx.x;
#ifdef FIXED
    int *row = (int *)((char *)image + y * pitch);
#else
    int *row = image + y * pitch;
#endif
    row[x] = y * W + x; // FAULT
}

int main(void)
{
    int image[H * W] = {0}, *d_image;
    size_t pitch, row_bytes = W * sizeof(int);
    cudaMallocPitch(&d_image, &pitch, row_bytes, H);
    number_cells<<<H, W>>>(d_image, pitch);
    cudaMemcpy2D(image, row_bytes, d_image, pitch, row_bytes, H, cudaMemcpyDeviceToHost);
    cudaFree(d_image);

    int bad = 0;
    for (int i = 0; i < H * W; i++)
        if (image[i] != i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
