// Convolves a signal using __constant__ and __device__ variables, static initialisers and the
// symbol copy calls.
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

static uint32_t seed = 34069u;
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

#define N 2000
struct Settings {
    short bias;
    char shift;
    long long scale;
};

__constant__ int c_taps[7];
__constant__ Settings c_settings;
__constant__ unsigned char c_primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
__device__ int g_signal[N];
__device__ long long g_result[N];
__device__ int g_positive; // starts at zero
__device__ int g_offsets[3] = {-5, 0, 12};
__device__ int *g_chosen = &g_offsets[2];

__global__ void convolve()
{
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    if (i >= N)
        return;
    int acc = c_settings.bias + *g_chosen;
    for (int k = -3; k <= 3; k++)
        if (i + k >= 0 && i + k < N)
            acc += c_taps[k + 3] * g_signal[i + k];
    g_result[i] = (acc >> c_settings.shift) * c_settings.scale + c_primes[i & 7];
    if (acc > 0)
        atomicAdd(&g_positive, 1);
}

int main()
{
    static int samples[N];
    static long long result[N];
    for (int i = 0; i < N; i++)
        samples[i] = (int)(rnd() % 512) - 256;
    int taps[7] = {1, -2, 4, 9, 4, -2, 1}, centre = -20, positive = 0;
    static Settings settings = {-100, 2, 10000000019LL};
    void *d_signal = NULL;
    size_t size = 0;
    CUDA_CHECK(cudaGetSymbolAddress(&d_signal, g_signal));
    CUDA_CHECK(cudaGetSymbolSize(&size, g_signal));
    CUDA_CHECK(cudaMemcpy(d_signal, samples, size, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpyToSymbol(c_taps, taps, sizeof(taps)));
    CUDA_CHECK(cudaMemcpyToSymbol(c_settings, &settings, sizeof(settings)));

    for (int pass = 0; pass < 2; pass++) {
        convolve<<<(N + 127) / 128, 128>>>();
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpyFromSymbol(result, g_result, sizeof(result)));
        CUDA_CHECK(cudaMemcpyFromSymbol(&positive, g_positive, sizeof(int)));
        printf("pass %d: %08x sample %lld positive %d\n", pass, fnv(result, sizeof(result)),
               result[77], positive);
        CUDA_CHECK(cudaMemcpyToSymbol(c_taps, &centre, sizeof(int), 3 * sizeof(int),
                                      cudaMemcpyHostToDevice));
    }
    CUDA_CHECK(cudaMemcpyFromSymbol(taps, c_taps, 2 * sizeof(int), 2 * sizeof(int)));
    printf("symbol bytes %zu taps %d %d\n", size, taps[0], taps[1]);
    return 0;
}
