// Pipelines pinned asynchronous copies over three streams and joins them into a fourth with events.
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

static uint32_t seed = 52809u;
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

#define LANES 3
#define CHUNK 3000
#define CHUNKS 7

__global__ void stir(unsigned *chunk, unsigned salt, unsigned *checksum)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= CHUNK)
        return;
    chunk[i] = chunk[i] * 31u + salt;
    if (i % 10 == 0)
        atomicAdd(checksum, chunk[i]);
}

static void CUDART_CB markDone(void *flag)
{
    *(int *)flag = 1;
}

int main()
{
    const size_t chunkBytes = CHUNK * sizeof(unsigned);
    unsigned *h_data, *h_sum, *d_buffer[LANES], *d_sum;
    CUDA_CHECK(cudaMallocHost((void **)&h_data, CHUNKS * chunkBytes));
    CUDA_CHECK(cudaHostAlloc((void **)&h_sum, sizeof(unsigned), cudaHostAllocDefault));
    CUDA_CHECK(cudaMalloc(&d_sum, sizeof(unsigned)));
    for (int i = 0; i < CHUNKS * CHUNK; i++)
        h_data[i] = rnd() % 100000;

    cudaStream_t control, lane[LANES];
    cudaEvent_t start, stop, finished[LANES];
    CUDA_CHECK(cudaStreamCreate(&control));
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    CUDA_CHECK(cudaMemsetAsync(d_sum, 0, sizeof(unsigned), control));
    CUDA_CHECK(cudaEventRecord(start, control));
    for (int s = 0; s < LANES; s++) {
        CUDA_CHECK(cudaMalloc(&d_buffer[s], chunkBytes));
        CUDA_CHECK(cudaStreamCreateWithFlags(&lane[s], cudaStreamNonBlocking));
        CUDA_CHECK(cudaEventCreateWithFlags(&finished[s], cudaEventDisableTiming));
        CUDA_CHECK(cudaStreamWaitEvent(lane[s], start, 0));
    }
    for (int c = 0; c < CHUNKS; c++) {
        int s = c % LANES;
        CUDA_CHECK(cudaMemcpyAsync(d_buffer[s], h_data + c * CHUNK, chunkBytes,
                                   cudaMemcpyHostToDevice, lane[s]));
        stir<<<(CHUNK + 255) / 256, 256, 0, lane[s]>>>(d_buffer[s], c, d_sum);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpyAsync(h_data + c * CHUNK, d_buffer[s], chunkBytes,
                                   cudaMemcpyDeviceToHost, lane[s]));
    }
    for (int s = 0; s < LANES; s++) {
        CUDA_CHECK(cudaEventRecord(finished[s], lane[s]));
        CUDA_CHECK(cudaStreamWaitEvent(control, finished[s], 0));
    }
    int done = 0;
    float ms = 0;
    CUDA_CHECK(cudaMemcpyAsync(h_sum, d_sum, sizeof(unsigned), cudaMemcpyDeviceToHost, control));
    CUDA_CHECK(cudaLaunchHostFunc(control, markDone, &done));
    CUDA_CHECK(cudaEventRecord(stop, control));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
    CUDA_CHECK(cudaEventQuery(finished[0]));
    printf("data %08x last %u\n", fnv(h_data, CHUNKS * chunkBytes), h_data[CHUNKS * CHUNK - 1]);
    printf("checksum %u callback %d\n", *h_sum, done);

    for (int s = 0; s < LANES; s++) {
        CUDA_CHECK(cudaStreamSynchronize(lane[s]));
        CUDA_CHECK(cudaStreamDestroy(lane[s]));
        CUDA_CHECK(cudaEventDestroy(finished[s]));
        CUDA_CHECK(cudaFree(d_buffer[s]));
    }
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    CUDA_CHECK(cudaStreamDestroy(control));
    CUDA_CHECK(cudaFree(d_sum));
    CUDA_CHECK(cudaFreeHost(h_data));
    CUDA_CHECK(cudaFreeHost(h_sum));
    return 0;
}
