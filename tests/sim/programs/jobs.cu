// Launches of many blocks, one scene for each way in which their order could show. See
// test_jobs.sh.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 128, BLOCKS = 600, COUNT = THREADS * BLOCKS };

__device__ int thread_number()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void fill(float *x)
{
    x[thread_number()] = 1.0f / (1 + thread_number() % 977);
}

__global__ void smooth(float *y, const float *x)
{
    __shared__ float tile[THREADS];
    tile[threadIdx.x] = x[thread_number()];
    __syncthreads();
    y[thread_number()] += tile[(threadIdx.x + 1) % THREADS];
}

__global__ void add_up(float *y, const float *x)
{
    atomicAdd(&y[threadIdx.x % 3], x[thread_number()]);
}

__global__ void append(float *y, const float *x, unsigned *count)
{
    if (x[thread_number()] > 0.01f)
        y[atomicAdd(count, 1)] = thread_number();
}

__global__ void brighten(unsigned char *pixels)
{
    for (int channel = 0; channel < 3; channel++)
        pixels[3 * thread_number() + channel] += channel + 1;
}

__global__ void guarded_barrier(float *y)
{
    if (threadIdx.x == 5)
        return;
    __syncthreads();
    y[thread_number()] += 1;
}

__global__ void mistaken(float *y, const float *unset, char how)
{
    int i = thread_number();
    y[i] += 1;
    if (i != COUNT - 2)
        return;
    if (how == 'r')
        y[i] = y[3];
    if (how == 'o')
        y[i + 2] = 1;
    if (how == 'u')
        y[i] += unset[0];
    if (how == 'n')
        y[i] /= y[i] * 0;
}

__global__ void speak(float *y)
{
    y[thread_number()] += 1;
    if (thread_number() % 9973 == 9972)
        printf("block %d\n", blockIdx.x);
}

__global__ void copy_unset_shared(float *y)
{
    __shared__ float left_over[THREADS];
    y[thread_number()] = left_over[threadIdx.x];
    left_over[threadIdx.x] = blockIdx.x + 1;
}

__noinline__ __device__ float pick(const float *x, unsigned i)
{
    return x[i * 2654435761u % COUNT];
}

// Each block gives the caches something else, in a function that only some of them call.
__global__ void gather(float *y, const float *x)
{
    float near[8];
    for (int k = 0; k < 8; k++)
        near[k] = x[(thread_number() + 33 * k) % COUNT];
    for (int k = 0; k < blockIdx.x % 5; k++)
        y[thread_number()] += pick(x, thread_number() + k) * near[(threadIdx.x + k) % 8];
}

static void print_times(float *d_y, const float *d_x)
{
    cudaEvent_t start, end;
    float ms;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    cudaEventRecord(start);
    gather<<<BLOCKS, THREADS>>>(d_y, d_x);
    add_up<<<BLOCKS, THREADS>>>(d_y, d_x);
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    cudaEventElapsedTime(&ms, start, end);
    printf("took %a\n", ms);
    cudaEventDestroy(start);
    cudaEventDestroy(end);
}

static void print_hash(const float *d_y)
{
    static unsigned words[COUNT];
    unsigned hash = 0;
    cudaMemcpy(words, d_y, sizeof words, cudaMemcpyDeviceToHost);
    for (int i = 0; i < COUNT; i++)
        hash = hash * 31 + words[i];
    printf("%08x\n", hash);
}

static int measure_memory(void)
{
    const int many = 12 << 20;
    float *d_x;
    cudaMalloc(&d_x, many * sizeof *d_x);
    fill<<<many / THREADS, THREADS>>>(d_x);
    mistaken<<<many / THREADS, THREADS>>>(d_x, NULL, 0);
    cudaFree(d_x);
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("%ld\n", used.ru_maxrss * 1024 * 100 / (long)(many * sizeof *d_x));
    return 0;
}

static void use_two_streams(float *d_y, float *d_x)
{
    cudaStream_t streams[2];
    for (cudaStream_t &s : streams)
        cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
    cudaDeviceSynchronize();
    smooth<<<BLOCKS, THREADS, 0, streams[0]>>>(d_x, d_y);
    smooth<<<BLOCKS, THREADS, 0, streams[1]>>>(d_y, d_x);
    cudaDeviceSynchronize();
    for (cudaStream_t s : streams)
        cudaStreamDestroy(s);
}

int main(int, char **arguments)
{
    const char *scene = arguments[1];
    if (!strcmp(scene, "memory"))
        return measure_memory();
    float *d_x, *d_y, *d_unset;
    cudaMalloc(&d_x, COUNT * sizeof *d_x);
    cudaMalloc(&d_unset, sizeof *d_unset);
    if (strstr(scene, "managed"))
        cudaMallocManaged(&d_y, COUNT * sizeof *d_y);
    else
        cudaMalloc(&d_y, COUNT * sizeof *d_y);
    cudaMemset(d_y, 0, COUNT * sizeof *d_y);
    fill<<<BLOCKS, THREADS>>>(d_x);
    for (int round = 0; round < 3; round++) {
        if (strstr(scene, "sound")) {
            cudaMemset(d_unset, 0, sizeof *d_unset);
            append<<<BLOCKS, THREADS>>>(d_y, d_x, (unsigned *)d_unset);
            smooth<<<BLOCKS, THREADS>>>(d_y, d_x);
            brighten<<<BLOCKS, THREADS>>>((unsigned char *)d_y);
            add_up<<<BLOCKS, THREADS>>>(d_y, d_x);
        } else if (strstr(scene, "mistake")) {
            mistaken<<<BLOCKS, THREADS>>>(d_y, d_unset, scene[0]);
        } else if (strstr(scene, "timed")) {
            print_times(d_y, d_x);
        } else if (!strcmp(scene, "note")) {
            guarded_barrier<<<BLOCKS, THREADS>>>(d_y);
        } else if (!strcmp(scene, "printing")) {
            speak<<<BLOCKS, THREADS>>>(d_y);
        } else if (!strcmp(scene, "left-over")) {
            copy_unset_shared<<<BLOCKS, THREADS>>>(d_y);
        }
    }
    if (!strcmp(scene, "streams"))
        use_two_streams(d_y, d_x);
    print_hash(d_y);
    cudaFree(d_x);
    cudaFree(d_y);
    cudaFree(d_unset);
    fflush(stdout);
    if (!strcmp(scene, "host-leak"))
        for (int i = 0; i < 3; i++)
            fputs(strcpy((char *)malloc(100), "lost\n"), stdout);
    if (!strcmp(scene, "fork") && fork())
        wait(NULL);
    if (!strcmp(scene, "thread-exit"))
        pthread_exit(NULL);
    return 0;
}
