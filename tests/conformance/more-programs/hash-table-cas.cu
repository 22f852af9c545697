// Threads count keys in an open-addressed table, peeking at a slot before they claim it with
// compare-and-swap.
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

constexpr int kSlots = 1024;
struct Slot {
    int key;
    unsigned count;
};

__global__ void insert(const int *keys, Slot *table)
{
    int key = keys[blockIdx.x * blockDim.x + threadIdx.x];
    for (unsigned h = key * 2654435761u >> 22;; h = (h + 1) % kSlots) {
        int seen = table[h].key;
        if (seen == 0)
            seen = atomicCAS(&table[h].key, 0, key);
        if (seen == 0 || seen == key) {
            atomicAdd(&table[h].count, 1);
            return;
        }
    }
}

int main()
{
    std::vector<int> keys(4096), want(701), got(701);
    for (int &k : keys)
        want[k = 1 + rnd() % 700]++;
    int *d = upload(keys);
    Slot *table = upload(std::vector<Slot>(kSlots));
    insert<<<32, 128>>>(d, table);
    for (Slot s : take(table, kSlots))
        got[s.key] += s.count;
    EXPECT(got == want);
    CHECK(cudaFree(d));
    printf("counts %08x\n", hash(got));
    puts("ok");
    return 0;
}
