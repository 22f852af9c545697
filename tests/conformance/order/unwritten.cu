// Memory that nothing wrote, which the host uses, or only moves. See scene.h.
#include <sys/mman.h>

#include <sstream>
#include <thread>
#include <vector>

#include "scene.h"

template <class T> __global__ void ones(T *to)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N)
        to[i] = 1;
}

template <class T> static void fetch(T *to)
{
    T *d_data;
    OK(cudaMalloc(&d_data, N * sizeof(T)));
    ones<<<is_faulty ? 3 : 4, 256>>>(d_data);
    OK(cudaMemcpy(to, d_data, N * sizeof(T), cudaMemcpyDeviceToHost)); // FAULT
    OK(cudaFree(d_data));
}

SCENE(summed, "uninitialized", "Its 768 threads stop short of the buffer's 1000 elements")
{
    int data[N];
    long sum = 0;
    fetch(data);
    for (int i = 0; i < N; i++)
        sum += data[i];
    sink = sum;
}

SCENE(printed_first, "uninitialized", "The value was used at unwritten.cu")
{
    int data[N];
    fetch(data);
    printf("%.*s", data[N - 1], "");
}

SCENE(compared, "uninitialized", "The value was used at unwritten.cu")
{
    std::vector<int> data(N);
    fetch(data.data());
    for (int value : data)
        if (value != 1)
            return;
    sink = 1;
}

SCENE(printed, "uninitialized", "the host used it")
{
    static int data[N];
    char words[32];
    fetch(data);
    sink = snprintf(words, sizeof words, "last: %d", data[N - 1]);
}

SCENE(printed_line_by_line, "uninitialized", "the host used it")
{
    static int data[N];
    FILE *file = tmpfile();
    fetch(data);
    for (int i = 0; i < N; i += 4)
        assert(fprintf(file, "%d\n", data[i]) > 0 && fflush(file) == 0);
}

SCENE(streamed, "uninitialized", "the host used it")
{
    static int data[N];
    std::ostringstream words;
    fetch(data);
    words << data[N - 1];
}

SCENE(compared_as_bytes, "uninitialized", "the host used it")
{
    std::vector<int> data(N), wanted(N, 1);
    fetch(data.data());
    sink = data == wanted;
}

SCENE(floats, "uninitialized", "the host used it")
{
    float *data = (float *)pinned, worst = 0;
    fetch(data);
    for (int i = 0; i < N; i++) {
        float value = data[i];
        worst = fmaxf(worst, fabsf(value - 1));
    }
    sink = (long)worst;
}

SCENE(checked_to_tolerance, "uninitialized", "the host used it")
{
    float data[N];
    int is_bad = 0;
    fetch(data);
    for (int i = 0; i < N; i++)
        if (fabsf(data[i] - 1) > 1e-5f)
            is_bad = 1;
    sink = is_bad;
}

SCENE(checked_exactly, "uninitialized", "the host used it")
{
    int data[N];
    bool is_right = true;
    fetch(data);
    for (int i = 0; i < N; i++)
        is_right &= data[i] == 1;
    sink = is_right;
}

__global__ void evens(int *to)
{
    if (threadIdx.x % 2 == 0)
        to[threadIdx.x] = 1;
}

SCENE(holes, "uninitialized", "which left byte 4 unset")
{
    int data[N], is_bad = 0;
    if (!is_faulty)
        OK(cudaMemset(d_a, 0, BYTES));
    evens<<<1, N>>>(d_a);
    OK(cudaMemcpy(data, d_a, BYTES, cudaMemcpyDeviceToHost)); // FAULT
    for (int i = 0; i < N && !is_bad; i++)
        is_bad = data[i] != 1 - i % 2;
    sink = is_bad;
}

SCENE(doubles, "uninitialized", "elements of 8 bytes")
{
    static double data[N];
    fetch(data);
    sink = data[N - 1] > 0;
}

SCENE(flags, "uninitialized", "elements of 1 byte.")
{
    unsigned char data[N];
    fetch(data);
    for (int i = 0; i < N; i++)
        if (data[i])
            sink = i;
}

SCENE(indices, "uninitialized", "the host used it")
{
    static unsigned data[N];
    char *counts = (char *)mmap(NULL, 1UL << 32, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    fetch(data);
    sink = counts[data[N - 1]];
}

SCENE(wrong_buffer, "uninitialized", "no kernel or copy had written")
{
    int total;
    fill<<<1, N>>>(d_a);
    OK(cudaMemcpy(&total, is_faulty ? d_b : d_a, 4, cudaMemcpyDefault)); // FAULT
    assert(total <= N);
}

SCENE(managed_tail, "uninitialized", "the grid is too small")
{
    ones<<<is_faulty ? 3 : 4, 256>>>(managed);
    OK(cudaDeviceSynchronize());
    sink = managed[N - 1] * 3; // FAULT
}

__global__ void count(int *total)
{
    atomicAdd(total, 1); // FAULT
}

SCENE(managed_total, "uninitialized", "cudaMallocManaged does not clear memory")
{
    if (!is_faulty)
        *managed = 0;
    count<<<1, N>>>(managed);
}

__global__ void doubled(int *data)
{
    data[threadIdx.x] *= 2; // FAULT
}

SCENE(next_kernel, "uninitialized", "the grid is too small")
{
    ones<<<is_faulty ? 3 : 4, 256>>>(d_a);
    doubled<<<1, N>>>(d_a);
}

CLEAN(spare_capacity)
{
    int data[N], sum = 0;
    fill<<<1, N>>>(d_a, 301);
    OK(cudaMemcpy(data, d_a, BYTES, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 301; i++)
        sum += data[i];
    assert(sum == 301 * 150);
    std::vector<int> kept(data, data + N);
    for (int i = 0; i < N; i++)
        pinned[N - 1 - i] = data[i];
    FILE *file = tmpfile();
    assert(write(fileno(file), data, BYTES) == BYTES && kept[300] == 300);
    assert(pread(fileno(file), data + 500, 40, 0) == 40 && data[509] == 9);
    std::thread([&] { assert(write(fileno(file), data, BYTES) == BYTES); }).join();
}

struct Padded {
    int tag;
    double value;
    char flag;
};

__global__ void pad(Padded *to)
{
    Padded &p = to[threadIdx.x];
    p.tag = threadIdx.x;
    p.flag = threadIdx.x % 2;
    if (p.flag)
        p.value = 2;
}

__attribute__((noinline)) static double worth(Padded p)
{
    return p.flag ? p.tag * p.value : 0;
}

CLEAN(padding)
{
    std::vector<Padded> data(N);
    Padded *d_data;
    OK(cudaMalloc(&d_data, N * sizeof(Padded)));
    pad<<<1, N>>>(d_data);
    OK(cudaMemcpy(data.data(), d_data, N * sizeof(Padded), cudaMemcpyDeviceToHost));
    double sum = 0;
    for (Padded p : data)
        sum += worth(p);
    assert(sum == 2 * 500 * 500);
}

struct Hit {
    int value, id; // Without an id it has no value.
};

__global__ void hit(Hit *hits, int *values, int *flags)
{
    int i = threadIdx.x;
    hits[i].id = i % 8 ? -1 : i;
    flags[i] = i % 8 == 0;
    if (flags[i])
        hits[i].value = values[i] = 3;
}

__attribute__((noinline)) static int plus(int sum, Hit h)
{
    return h.id >= 0 ? sum + h.value : sum;
}

__attribute__((noinline)) static int plus_if(int sum, int value, int flag)
{
    return flag ? sum + 2 * value : sum;
}

template <class F> static void with_hits(F add_up)
{
    static Hit hits[N];
    static int values[N], flags[N];
    Hit *d_hits;
    OK(cudaMalloc(&d_hits, sizeof hits));
    hit<<<1, N>>>(d_hits, d_a, d_b);
    OK(cudaMemcpy(hits, d_hits, sizeof hits, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(values, d_a, BYTES, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(flags, d_b, BYTES, cudaMemcpyDeviceToHost));
    int sum = 0;
    for (int i = 0; i < N; i++)
        sum = add_up(sum, hits[i], values[i], flags[i]);
    assert(sum % 375 == 0);
}

/* A compiler may compute first, and choose afterwards. */
CLEAN(chosen_in_loop)
{
    with_hits([](int sum, Hit h, int value, int flag) {
        return (flag ? sum + value : sum) + (h.id >= 0 ? h.value * 5 : 0);
    });
}

CLEAN(chosen_from_struct)
{
    with_hits([](int sum, Hit h, int, int) { return plus(sum, h); });
}

CLEAN(chosen_from_arguments)
{
    with_hits([](int sum, Hit, int value, int flag) { return plus_if(sum, value, flag); });
}

__global__ void greet(char *to)
{
    memcpy(to, "hello", 6);
}

CLEAN(short_string)
{
    char words[256], line[300];
    greet<<<1, 1>>>((char *)d_a);
    OK(cudaMemcpy(words, d_a, sizeof words, cudaMemcpyDeviceToHost));
    snprintf(line, sizeof line, "%s!", words);
    assert(strlen(words) == 5 && std::string(words) + "!" == line && !strchr(words, 'x'));
}

CLEAN(filled_in_by_host)
{
    static unsigned char data[BYTES];
    OK(cudaMemcpy(data, d_a, BYTES, cudaMemcpyDeviceToHost));
    for (int i = 0; i < BYTES; i++) {
        data[i] = 0xbe;
        sink = sink + ((volatile unsigned char *)data)[i];
    }
}

CLEAN(mapping_replaced)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    int *data = (int *)mmap(NULL, 4096, PROT_READ | PROT_WRITE, flags, -1, 0);
    OK(cudaMemcpy(data, d_a, BYTES, cudaMemcpyDeviceToHost));
    assert(munmap(data, 4096) == 0);
    assert(mmap(data, 4096, PROT_READ, flags | MAP_FIXED, -1, 0) == data && data[1] == 0);
}
