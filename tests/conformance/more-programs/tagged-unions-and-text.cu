// Tagged unions that hold a byte, a 128-bit integer or a short string are built locally, copied
// whole and measured.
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
template <class T> T *upload(const std::vector<T> &v)
{
    T *d;
    CHECK(cudaMalloc(&d, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(d, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return d;
}
template <class T> std::vector<T> take(T *d, size_t n)
{
    std::vector<T> v(n);
    CHECK(cudaMemcpy(v.data(), d, n * sizeof(T), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d));
    return v;
}
template <class T> unsigned hash(const std::vector<T> &v)
{
    unsigned h = 2166136261u;
    for (T x : v)
        h = (h ^ (unsigned)x) * 16777619u;
    return h;
}

struct Value {
    char tag;
    union {
        char small;
        unsigned __int128 big;
        char text[16];
    };
};

__host__ __device__ Value make(int i)
{
    Value v;
    v.tag = i % 3;
    if (v.tag == 0)
        v.small = i;
    else if (v.tag == 1)
        v.big = ((unsigned __int128)i << 90) / (i + 12345);
    else {
        int n = 0;
        for (int x = i * i * i; x; x /= 10)
            v.text[n++] = '0' + x % 10;
        v.text[n] = 0;
    }
    return v;
}
__host__ __device__ int measure(Value v)
{
    if (v.tag == 0)
        return v.small;
    if (v.tag == 1)
        return v.big % 1000003;
    int h = 0;
    for (const char *c = v.text; *c; c++)
        h = h * 7 + *c;
    return h;
}
__global__ void build(Value *out)
{
    __shared__ Value staged[96];
    staged[threadIdx.x] = make(threadIdx.x);
    __syncthreads();
    memcpy(&out[threadIdx.x], &staged[95 - threadIdx.x], sizeof(Value));
}
__global__ void measure_all(const Value *in, int *out)
{
    out[threadIdx.x] = measure(in[threadIdx.x]);
}

int main()
{
    std::vector<int> want(96);
    int *out = upload(want);
    Value *values;
    CHECK(cudaMalloc(&values, 96 * sizeof(Value)));
    build<<<1, 96>>>(values);
    measure_all<<<1, 96>>>(values, out);
    for (int i = 0; i < 96; i++)
        want[i] = measure(make(95 - i));
    EXPECT(take(out, 96) == want);
    CHECK(cudaFree(values));
    printf("measures %08x\n", hash(want));
    puts("ok");
    return 0;
}
