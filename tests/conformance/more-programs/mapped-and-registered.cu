// A kernel reads a registered vector and writes mapped and managed memory, while the host uses
// other parts of them.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void expect(bool good, int line)
{
    if (!good) {
        printf("wrong at line %d\n", line);
        exit(1);
    }
}
#define EXPECT(condition) expect(condition, __LINE__)
#define CHECK(call) expect((call) == cudaSuccess, __LINE__)
static unsigned rnd()
{
    static unsigned s = 9173;
    s = s * 1664525u + 1013904223u;
    return s >> 8;
}

__managed__ int total;

__global__ void square(const int *in, int *out)
{
    int x = in[threadIdx.x];
    out[threadIdx.x] = x * x;
    atomicAdd(&total, x);
}

int main()
{
    std::vector<int> v(200);
    for (int &x : v)
        x = rnd() % 100;
    int *mapped, *in, *out, sum = 0;
    CHECK(cudaSetDeviceFlags(cudaDeviceMapHost));
    CHECK(cudaHostRegister(v.data(), 200 * sizeof(int), cudaHostRegisterMapped));
    CHECK(cudaHostAlloc(&mapped, 400 * sizeof(int), cudaHostAllocMapped));
    CHECK(cudaHostGetDevicePointer(&in, v.data(), 0));
    CHECK(cudaHostGetDevicePointer(&out, mapped, 0));
    cudaPointerAttributes about;
    CHECK(cudaPointerGetAttributes(&about, mapped + 5));
    EXPECT(about.type == cudaMemoryTypeHost);
    total = 7;
    square<<<1, 200>>>(in, out);
    for (int i = 0; i < 200; i++) {
        mapped[200 + i] = v[i] * v[i];
        sum += v[i];
    }
    while (cudaStreamQuery(0) == cudaErrorNotReady) {
    }
    EXPECT(std::equal(mapped, mapped + 200, mapped + 200) && total == sum + 7);
    CHECK(cudaHostUnregister(v.data()));
    CHECK(cudaFreeHost(mapped));
    printf("total %d\n", total);
    puts("ok");
    return 0;
}
