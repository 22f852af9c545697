// CUB sorts segments, counts a histogram and run-length encodes, with one scratch buffer for all
// three.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_segmented_sort.cuh>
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

int main()
{
    const int n = 6000;
    std::vector<int> v(n), offsets = {0, 0, 1, 7, 40, 300, 1500, n}, bins(50);
    for (int &x : v)
        bins[x = rnd() % 50]++;
    int *in = upload(v), *off = upload(offsets), *sorted, *hist, *keys, *lengths, *runs;
    for (int **p : {&sorted, &hist, &keys, &lengths, &runs})
        CHECK(cudaMalloc(p, n * sizeof(int)));
    void *temp = nullptr;
    size_t a = 0, b = 0, c = 0;
    for (int pass = 0; pass < 2; pass++) {
        CHECK(cub::DeviceSegmentedSort::SortKeys(temp, a, in, sorted, n, 7, off, off + 1));
        CHECK(cub::DeviceHistogram::HistogramEven(temp, b, in, hist, 51, 0, 50, n));
        CHECK(cub::DeviceRunLengthEncode::Encode(temp, c, sorted, keys, lengths, runs, n));
        if (pass == 0)
            CHECK(cudaMalloc(&temp, std::max({a, b, c})));
    }
    for (int s = 0; s < 7; s++)
        std::sort(v.begin() + offsets[s], v.begin() + offsets[s + 1]);
    EXPECT(take(sorted, n) == v);
    EXPECT(take(hist, 50) == bins);
    int count = take(runs, 1)[0];
    std::vector<int> k = take(keys, count), l = take(lengths, count), decoded;
    for (int r = 0; r < count; r++)
        decoded.insert(decoded.end(), l[r], k[r]);
    EXPECT(decoded == v);
    for (void *p : {(void *)in, (void *)off, temp})
        CHECK(cudaFree(p));
    printf("%d runs, lengths %08x\n", count, hash(l));
    puts("ok");
    return 0;
}
