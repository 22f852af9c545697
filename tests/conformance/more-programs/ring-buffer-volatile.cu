// One block produces into a small ring and another consumes, with volatile counters and fences.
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

struct Ring {
    volatile int head, tail;
    int items[4];
};

__global__ void exchange(Ring *ring, int *out, int n)
{
    for (int i = 0; i < n; i++)
        if (blockIdx.x == 1) {
            while (i - ring->tail == 4) {
            }
            __threadfence();
            ring->items[i % 4] = i * i;
            __threadfence();
            ring->head = i + 1;
        } else {
            while (ring->head == i) {
            }
            __threadfence();
            out[i] = ring->items[i % 4];
            __threadfence();
            ring->tail = i + 1;
        }
}

int main()
{
    Ring *ring;
    std::vector<int> want(500);
    int *out = upload(want);
    CHECK(cudaMalloc(&ring, sizeof(Ring)));
    CHECK(cudaMemset(ring, 0, 2 * sizeof(int)));
    exchange<<<2, 1>>>(ring, out, 500);
    for (int i = 0; i < 500; i++)
        want[i] = i * i;
    EXPECT(take(out, 500) == want);
    CHECK(cudaFree(ring));
    printf("items %08x\n", hash(want));
    puts("ok");
    return 0;
}
