// Blurs a pitched image and moves sub-rectangles with cudaMallocPitch, cudaMemset2D and
// cudaMemcpy2D.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define REQUIRE_CUDA(ans) requireSuccess((ans), __LINE__)
inline void requireSuccess(cudaError_t code, int line)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "%s at line %d\n", cudaGetErrorName(code), line);
        exit(1);
    }
}
uint64_t lcgState = 44262;
uint32_t rnd()
{
    return (lcgState = lcgState * 6364136223846793005ull + 1442695040888963407ull) >> 32;
}
uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 0x811c9dc5u;
    for (auto p = static_cast<const uint8_t *>(data); bytes--; ++p)
        h = (h ^ *p) * 0x01000193u;
    return h;
}

__global__ void boxSum(const unsigned char *src, size_t srcPitch, int *dst, size_t dstPitch, int w,
                       int h)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int row = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (col < w - 1 && row < h - 1) {
        int sum = 0;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                sum += src[(row + dy) * srcPitch + col + dx];
        int *line = (int *)((char *)dst + row * dstPitch);
        line[col] = sum;
    }
}

int main()
{
    const int W = 101, H = 67;
    static unsigned char image[H][W];
    static int result[H][W], window[9][13];
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            image[y][x] = rnd() & 255;

    unsigned char *dSrc;
    int *dDst;
    size_t srcPitch, dstPitch;
    REQUIRE_CUDA(cudaMallocPitch(&dSrc, &srcPitch, W, H));
    REQUIRE_CUDA(cudaMallocPitch(&dDst, &dstPitch, W * sizeof(int), H));
    REQUIRE_CUDA(cudaMemcpy2D(dSrc, srcPitch, image, W, W, H, cudaMemcpyHostToDevice));
    REQUIRE_CUDA(cudaMemset2D(dDst, dstPitch, 0xff, W * sizeof(int), H)); // the border stays -1
    REQUIRE_CUDA(cudaMemcpy2D(dSrc + 40 * srcPitch + 50, srcPitch, dSrc + 3, srcPitch, 21, 15,
                              cudaMemcpyDeviceToDevice));

    boxSum<<<dim3((W + 15) / 16, (H + 15) / 16), dim3(16, 16)>>>(dSrc, srcPitch, dDst, dstPitch, W,
                                                                 H);
    REQUIRE_CUDA(cudaPeekAtLastError());
    REQUIRE_CUDA(cudaMemcpy2D(result, sizeof result[0], dDst, dstPitch, W * sizeof(int), H,
                              cudaMemcpyDeviceToHost));
    const char *corner = (const char *)dDst + (H - 9) * dstPitch + (W - 13) * sizeof(int);
    REQUIRE_CUDA(cudaMemcpy2D(window, sizeof window[0], corner, dstPitch, sizeof window[0], 9,
                              cudaMemcpyDeviceToHost));

    printf("image %08x border %d inside %d\n", fnv(result, sizeof result), result[0][5],
           result[33][50]);
    printf("window %08x first %d last %d\n", fnv(window, sizeof window), window[0][0],
           window[8][12]);
    printf("copied patch %s\n", result[45][55] == result[5][8] ? "ok" : "wrong");
    REQUIRE_CUDA(cudaFree(dSrc));
    REQUIRE_CUDA(cudaFree(dDst));
    return 0;
}
