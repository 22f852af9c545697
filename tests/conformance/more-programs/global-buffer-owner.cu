// A global object owns a managed buffer and frees it after main; two streams update its interleaved
// bytes.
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
template <class T> unsigned hash(const std::vector<T> &v)
{
    unsigned h = 2166136261u;
    for (T x : v)
        h = (h ^ (unsigned)x) * 16777619u;
    return h;
}

struct Buffer {
    unsigned char *bytes;
    Buffer()
    {
        CHECK(cudaMallocManaged(&bytes, 512));
    }
    ~Buffer()
    {
        cudaFree(bytes);
    }
};
static Buffer image;

template <class F> __global__ void every_other(unsigned char *bytes, int first, F f)
{
    bytes[2 * threadIdx.x + first] = f(threadIdx.x);
}
struct Scale {
    int by;
    __device__ int operator()(int x) const
    {
        return x * by;
    }
};

int main()
{
    cudaStream_t streams[2];
    for (int s = 0; s < 2; s++) {
        CHECK(cudaStreamCreate(&streams[s]));
        every_other<<<1, 256, 0, streams[s]>>>(image.bytes, s, Scale{s + 2});
    }
    std::vector<unsigned char> got(512);
    CHECK(cudaMemcpy(got.data(), image.bytes, 512, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 512; i++)
        EXPECT(got[i] == i / 2 * (i % 2 + 2) % 256 && image.bytes[i] == got[i]);
    for (cudaStream_t s : streams)
        CHECK(cudaStreamDestroy(s));
    printf("bytes %08x\n", hash(got));
    puts("ok");
    return 0;
}
