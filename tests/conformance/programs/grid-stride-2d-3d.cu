// Walks one volume with a 1D grid-stride loop, a strided 2D grid and a bounds-checked 3D grid.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define CUDA_CHECK(call)                                                          \
    do {                                                                          \
        cudaError_t err_ = (call);                                                \
        if (err_ != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(err_)); \
            exit(1);                                                              \
        }                                                                         \
    } while (0)

static uint32_t seed = 30635u;
static uint32_t rnd()
{
    seed = seed * 1664525u + 1013904223u;
    return seed ^ (seed >> 16);
}
static uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < bytes; i++)
        h = (h ^ ((const unsigned char *)data)[i]) * 16777619u;
    return h;
}

#define NX 37
#define NY 29
#define NZ 11

__global__ void scramble(unsigned *v, size_t n)
{
    for (size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x; i < n;
         i += (size_t)gridDim.x * blockDim.x)
        v[i] = v[i] % 1000 + (unsigned)i;
}

__global__ void gradient(const unsigned *v, unsigned *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= NX || y >= NY || z >= NZ)
        return;
    int i = (z * NY + y) * NX + x;
    unsigned sum = 3 * v[i];
    if (x > 0)
        sum -= v[i - 1];
    if (y > 0)
        sum -= v[i - NX];
    if (z > 0)
        sum -= v[i - NX * NY];
    out[i] = sum;
}

__global__ void project(const unsigned *v, unsigned *image)
{
    for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < NY; y += gridDim.y * blockDim.y)
        for (int x = blockIdx.x * blockDim.x + threadIdx.x; x < NX; x += gridDim.x * blockDim.x) {
            unsigned sum = 0;
            for (int z = 0; z < NZ; z++)
                sum += v[(z * NY + y) * NX + x];
            image[y * NX + x] = sum;
        }
}

int main(void)
{
    const size_t n = NX * NY * NZ, bytes = n * sizeof(unsigned);
    unsigned *h = (unsigned *)malloc(bytes), *d_v, *d_g, *d_image, image[NY][NX];
    for (size_t i = 0; i < n; i++)
        h[i] = rnd();
    CUDA_CHECK(cudaMalloc((void **)&d_v, bytes));
    CUDA_CHECK(cudaMalloc((void **)&d_g, bytes));
    CUDA_CHECK(cudaMalloc((void **)&d_image, sizeof(image)));
    CUDA_CHECK(cudaMemcpy(d_v, h, bytes, cudaMemcpyHostToDevice));

    int sms = 0; // sizes the grid only; the result is the same for any value
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
    scramble<<<(sms < 16 ? sms : 16), 100>>>(d_v, n);
    CUDA_CHECK(cudaGetLastError());
    dim3 block(8, 5, 3), grid((NX + 7) / 8, (NY + 4) / 5, (NZ + 2) / 3);
    gradient<<<grid, block>>>(d_v, d_g);
    CUDA_CHECK(cudaGetLastError());
    project<<<dim3(2, 3), dim3(7, 4)>>>(d_g, d_image);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(h, d_v, bytes, cudaMemcpyDeviceToHost));
    printf("1D %08x last %u\n", fnv(h, bytes), h[n - 1]);
    CUDA_CHECK(cudaMemcpy(h, d_g, bytes, cudaMemcpyDeviceToHost));
    printf("3D %08x last %u\n", fnv(h, bytes), h[n - 1]);
    CUDA_CHECK(cudaMemcpy(image, d_image, sizeof(image), cudaMemcpyDeviceToHost));
    printf("2D %08x corner %u\n", fnv(image, sizeof(image)), image[NY - 1][NX - 1]);
    CUDA_CHECK(cudaFree(d_v));
    CUDA_CHECK(cudaFree(d_g));
    CUDA_CHECK(cudaFree(d_image));
    free(h);
    return 0;
}
