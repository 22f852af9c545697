// Mixes a static halo tile with dynamic shared memory carved into arrays of three types.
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

static uint32_t seed = 9593u;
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

#define BLOCK 96
#define RADIUS 3
#define BINS 20

__global__ void smooth(const int *in, long long *out, unsigned *histogram, int n)
{
    __shared__ int tile[BLOCK + 2 * RADIUS];
    extern __shared__ __align__(8) unsigned char pool[];
    long long *squares = (long long *)pool;
    unsigned *bins = (unsigned *)&squares[blockDim.x];
    unsigned char *labels = (unsigned char *)&bins[BINS];

    int t = threadIdx.x, g = blockIdx.x * BLOCK + t;
    tile[t + RADIUS] = g < n ? in[g] : 0;
    if (t < RADIUS) {
        tile[t] = g >= RADIUS ? in[g - RADIUS] : 0;
        tile[t + RADIUS + BLOCK] = g + BLOCK < n ? in[g + BLOCK] : 0;
    }
    if (t < BINS)
        bins[t] = 0;
    __syncthreads();

    int sum = 0;
    for (int k = 0; k <= 2 * RADIUS; k++)
        sum += tile[t + k];
    squares[t] = (long long)sum * sum;
    labels[t] = sum % BINS;
    if (g < n)
        atomicAdd(&bins[labels[t]], 1u);
    __syncthreads();

    if (g < n)
        out[g] = squares[BLOCK - 1 - t] + labels[(t + 1) % BLOCK];
    if (t < BINS)
        atomicAdd(&histogram[t], bins[t]);
}

int main()
{
    const int n = 5000;
    static int in[n];
    static long long out[n];
    unsigned histogram[BINS], *d_histogram;
    for (int i = 0; i < n; i++)
        in[i] = rnd() % 100000;
    int *d_in;
    long long *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, sizeof(in)));
    CUDA_CHECK(cudaMalloc(&d_out, sizeof(out)));
    CUDA_CHECK(cudaMalloc(&d_histogram, sizeof(histogram)));
    CUDA_CHECK(cudaMemcpy(d_in, in, sizeof(in), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_histogram, 0, sizeof(histogram)));
    size_t shared = BLOCK * sizeof(long long) + BINS * sizeof(unsigned) + BLOCK;
    smooth<<<(n + BLOCK - 1) / BLOCK, BLOCK, shared>>>(d_in, d_out, d_histogram, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(histogram, d_histogram, sizeof(histogram), cudaMemcpyDeviceToHost));
    printf("out %08x %lld %lld\n", fnv(out, sizeof(out)), out[0], out[n - 1]);
    printf("histogram %08x %u %u\n", fnv(histogram, sizeof(histogram)), histogram[0],
           histogram[BINS - 1]);
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_histogram));
    return 0;
}
