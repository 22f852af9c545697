// Kernels set bit-fields one at a time in freshly allocated memory, and read back only those that
// were set.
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

struct Cell {
    unsigned alive : 1, age : 6, spare : 9;
    int heat : 12;
};

__global__ void create(Cell *cells)
{
    cells[threadIdx.x].alive = threadIdx.x % 3 != 0;
    cells[threadIdx.x].age = threadIdx.x % 60;
}
__global__ void warm(Cell *cells)
{
    Cell &c = cells[threadIdx.x];
    if (c.alive)
        c.heat = 30 - c.age++;
}
__global__ void score(const Cell *cells, int *out)
{
    Cell c = cells[threadIdx.x];
    out[threadIdx.x] = c.alive ? c.heat * c.age : -1;
}

int main()
{
    std::vector<int> want(100);
    int *out = upload(want);
    Cell *cells;
    CHECK(cudaMalloc(&cells, 100 * sizeof(Cell)));
    create<<<1, 100>>>(cells);
    warm<<<1, 100>>>(cells);
    score<<<1, 100>>>(cells, out);
    for (int i = 0; i < 100; i++)
        want[i] = i % 3 ? (30 - i % 60) * (i % 60 + 1) : -1;
    EXPECT(take(out, 100) == want);
    CHECK(cudaFree(cells));
    printf("scores %08x\n", hash(want));
    puts("ok");
    return 0;
}
