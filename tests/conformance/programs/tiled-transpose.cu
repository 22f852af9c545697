// Transposes ragged matrices of three element sizes through a padded shared-memory tile.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

static void check(cudaError_t status)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}
static uint32_t rnd()
{
    static uint32_t s = 56701;
    s = s * 22695477u + 1u;
    return s ^ (s >> 15);
}
template <class T> uint32_t fnv(const std::vector<T> &v)
{
    const unsigned char *p = reinterpret_cast<const unsigned char *>(v.data());
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < v.size() * sizeof(T); ++i)
        h = (h ^ p[i]) * 16777619u;
    return h;
}

const int TILE = 32, ROWS_PER_PASS = 8;

template <typename T>
__global__ void transpose(T *__restrict__ dst, const T *__restrict__ src, int rows, int cols)
{
    __shared__ T tile[TILE][TILE + 1];
    const int row0 = blockIdx.y * TILE, col0 = blockIdx.x * TILE;
#pragma unroll
    for (int pass = 0; pass < TILE / ROWS_PER_PASS; ++pass) {
        int r = pass * ROWS_PER_PASS + threadIdx.y, c = threadIdx.x;
        if (row0 + r < rows && col0 + c < cols)
            tile[r][c] = src[(row0 + r) * cols + col0 + c];
    }
    __syncthreads();
    for (int c = threadIdx.y; c < TILE; c += blockDim.y) {
        int r = threadIdx.x;
        if (row0 + r < rows && col0 + c < cols)
            dst[(col0 + c) * rows + row0 + r] = tile[r][c];
    }
}

template <typename T> void trial(const char *name, int rows, int cols)
{
    std::vector<T> a(rows * cols), b(rows * cols);
    for (T &v : a)
        v = T(rnd() % 30000);
    const size_t bytes = a.size() * sizeof(T);
    T *src, *dst;
    check(cudaMalloc(&src, bytes));
    check(cudaMalloc(&dst, bytes));
    check(cudaMemcpy(src, a.data(), bytes, cudaMemcpyHostToDevice));
    dim3 grid((cols + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    transpose<T><<<grid, dim3(TILE, ROWS_PER_PASS)>>>(dst, src, rows, cols);
    check(cudaGetLastError());
    check(cudaMemcpy(b.data(), dst, bytes, cudaMemcpyDeviceToHost));
    int bad = 0;
    for (int r = 0; r < rows; ++r)
        for (int c = 0; c < cols; ++c)
            bad += a[r * cols + c] != b[c * rows + r];
    printf("%s %dx%d %08x second %d %s\n", name, rows, cols, fnv(b), int(b[1]),
           bad ? "wrong" : "ok");
    check(cudaFree(src));
    check(cudaFree(dst));
}

int main()
{
    trial<float>("float", 130, 75);
    trial<double>("double", 33, 64);
    trial<short>("short", 5, 201);
    return 0;
}
