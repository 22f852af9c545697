// CUB's block load, radix sort, scan and reduce and its warp scan share one union and work on a
// partly filled tile.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_scan.cuh>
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

__global__ void process(const int *in, int n, int *sums, int *figures)
{
    using Load = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Store = cub::BlockStore<int, 128, 4, cub::BLOCK_STORE_TRANSPOSE>;
    using Sort = cub::BlockRadixSort<int, 128, 4>;
    using Scan = cub::BlockScan<int, 128>;
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ union {
        Load::TempStorage load;
        Store::TempStorage store;
        Sort::TempStorage sort;
        Scan::TempStorage scan;
        Reduce::TempStorage reduce;
    } temp;
    __shared__ cub::WarpScan<int>::TempStorage warp[4];
    int items[4], rank;
    Load(temp.load).Load(in, items, n, 1000);
    __syncthreads();
    Sort(temp.sort).Sort(items);
    __syncthreads();
    Scan(temp.scan).InclusiveSum(items, items);
    __syncthreads();
    Store(temp.store).Store(sums, items, n);
    __syncthreads();
    cub::WarpScan<int>(warp[threadIdx.x / 32]).ExclusiveSum(1, rank);
    int total = Reduce(temp.reduce).Sum(rank, 70);
    if (threadIdx.x == 0)
        figures[0] = total;
}

int main()
{
    std::vector<int> v(437);
    for (int &x : v)
        x = rnd() % 1000;
    int *in = upload(v), *sums = upload(v), *figures = upload(std::vector<int>(1));
    process<<<1, 128>>>(in, 437, sums, figures);
    std::sort(v.begin(), v.end());
    for (int i = 1; i < 437; i++)
        v[i] += v[i - 1];
    EXPECT(take(sums, 437) == v && take(figures, 1)[0] == 2 * 496 + 15);
    CHECK(cudaFree(in));
    printf("last sum %d\n", v.back());
    puts("ok");
    return 0;
}
