// Prints many formats from a single device thread, between lines printed by the host.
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

static uint32_t seed = 55296u;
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

struct Sample {
    int whole;
    float real;
    double precise;
    long long big;
    char name[8];
};
__constant__ char unit[] = "metres";

__global__ void describe(const Sample *s)
{
    if (blockIdx.x != 1 || threadIdx.x != 37)
        return;
    printf("no arguments, from the device\n");
    printf("block %d thread %u of %i: 100%%\n", blockIdx.x, threadIdx.x, blockDim.x);
    printf("[%d] [%8d] [%-8d] [%08d] [%+d] [% d] [%.6d]\n", s->whole, s->whole, s->whole, s->whole,
           -s->whole, -s->whole, s->whole);
    printf("[%u] [%x] [%#X] [%o] [%d] [%hd]\n", s->whole, s->whole, 48879, 511,
           (unsigned char)s->whole, (short)s->whole);
    printf("[%lld] [%llu] [%016llx] [%ld] [%lu]\n", s->big, (unsigned long long)s->big,
           (unsigned long long)s->big, (long)s->big / 1000, (unsigned long)sizeof(Sample));
    printf("[%f] [%.2f] [%10.3f] [%-10.1f] [%+.0f] [%f]\n", s->real, s->real, s->real, s->real,
           s->real, s->precise);
    printf("[%e] [%.3E] [%g] [%G] [%.17g] [%a]\n", s->precise, s->precise, s->real,
           s->precise / 1e12, s->precise, s->real);
    printf("[%c%c] [%3c] [%s] [%10s] [%-10s] [%.3s]\n", s->name[0], 'k', '!', s->name, unit, "left",
           s->whole < 0 ? "negative" : "positive");
    printf("%d %f %c %lld %d %f\n", 1, 2.5, '3', 4LL, 5, 6.25f);
    for (int i = 0; i < 5; i++)
        printf("%d%s", i * s->whole, i < 4 ? ", " : "\n");
}

int main()
{
    Sample sample = {0, 0.0f, 0.0, 0, "probe"}, *d_sample;
    sample.whole = -(int)(1000 + rnd() % 9000);
    sample.real = (float)(rnd() % 100000) / 64.0f;
    sample.precise = (rnd() % 100000) / 7.0;
    sample.big = -1000003LL * rnd();
    CUDA_CHECK(cudaMalloc(&d_sample, sizeof(Sample)));
    CUDA_CHECK(cudaMemcpy(d_sample, &sample, sizeof(Sample), cudaMemcpyHostToDevice));
    printf("host before, name %08x\n", fnv(sample.name, sizeof(sample.name)));
    fflush(stdout);
    describe<<<2, 64>>>(d_sample);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("host after\n");
    CUDA_CHECK(cudaFree(d_sample));
    return 0;
}
