/* An image filter, with the pixels in shared memory and the weights in constant memory. */
#include "cuda_check.h"
#include "image-filter.h"

// A block owns BLOCK_X by BLOCK_Y pixels. Its tile holds those, and the halo on all four sides.
enum { BLOCK_X = 32, BLOCK_Y = 8 };
enum { TILE_X = BLOCK_X + 2 * FILTER_RADIUS, TILE_Y = BLOCK_Y + 2 * FILTER_RADIUS };

static __constant__ float window[FILTER_SIDE * FILTER_SIDE];

/* The pixel at (x, y), which may lie any distance outside the image. */
static __device__ float pixel(const float *image, int width, int height, int x, int y)
{
    x = x < 0 ? 0 : x < width ? x : width - 1;
    y = y < 0 ? 0 : y < height ? y : height - 1;
    return image[y * width + x];
}

static __global__ void filter_tile(float *filtered, const float *image, int width, int height)
{
    __shared__ float tile[TILE_Y][TILE_X];
    int left = blockIdx.x * BLOCK_X, top = blockIdx.y * BLOCK_Y;

    // The block steps over the tile, so the halo and its corners need no code of their own.
    for (int row = threadIdx.y; row < TILE_Y; row += BLOCK_Y)
        for (int column = threadIdx.x; column < TILE_X; column += BLOCK_X)
            tile[row][column] = pixel(image, width, height, left - FILTER_RADIUS + column,
                                      top - FILTER_RADIUS + row);
    __syncthreads(); // The tile is full before anybody reads it.

    int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x >= width || y >= height)
        return; // Only now: a spare thread had pixels to fetch.

    int row = threadIdx.y + FILTER_RADIUS, column = threadIdx.x + FILTER_RADIUS;
    float sum = 0;
    for (int dy = -FILTER_RADIUS; dy <= FILTER_RADIUS; dy++)
        for (int dx = -FILTER_RADIUS; dx <= FILTER_RADIUS; dx++) {
            int w = (FILTER_RADIUS + dy) * FILTER_SIDE + FILTER_RADIUS + dx;
            sum += window[w] * tile[row + dy][column + dx];
        }
    filtered[y * width + x] = sum;
}

void filter_image(float *d_filtered, const float *d_image, const float *weights, int width,
                  int height)
{
    if (width == 0 || height == 0)
        return; // A launch of no blocks is an error.

    CUDA_CHECK(cudaMemcpyToSymbol(window, weights, sizeof window));
    dim3 grid((width + BLOCK_X - 1) / BLOCK_X, (height + BLOCK_Y - 1) / BLOCK_Y);
    filter_tile<<<grid, dim3(BLOCK_X, BLOCK_Y)>>>(d_filtered, d_image, width, height);
    CUDA_CHECK(cudaGetLastError());
}
