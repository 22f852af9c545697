// Leaves climb a binary tree; the second child to arrive at a node, after a fence, adds both
// children's sums.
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

constexpr int kLeaves = 2048;

__global__ void climb(const int *in, int *sum, int *arrived)
{
    int node = kLeaves + blockIdx.x * blockDim.x + threadIdx.x;
    sum[node] = in[node - kLeaves];
    while (node > 1) {
        node /= 2;
        __threadfence();
        if (atomicAdd(&arrived[node], 1) == 0)
            return;
        __threadfence();
        sum[node] = sum[2 * node] + sum[2 * node + 1];
    }
}

int main()
{
    std::vector<int> v(kLeaves), want(2 * kLeaves);
    int *arrived = upload(v), *sum = upload(want);
    for (int i = 0; i < kLeaves; i++)
        want[kLeaves + i] = v[i] = rnd() % 100;
    int *in = upload(v);
    climb<<<kLeaves / 128, 128>>>(in, sum, arrived);
    for (int i = kLeaves - 1; i > 0; i--)
        want[i] = want[2 * i] + want[2 * i + 1];
    EXPECT(take(sum, 2 * kLeaves) == want);
    CHECK(cudaFree(in));
    CHECK(cudaFree(arrived));
    printf("root %d, tree %08x\n", want[1], hash(want));
    puts("ok");
    return 0;
}
