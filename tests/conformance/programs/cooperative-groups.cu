// Reduces, scans, shuffles and votes within cooperative-group tiles of several sizes.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define CUDA_CHECK(call)                                                          \
    do {                                                                          \
        cudaError_t err_ = (call);                                                \
        if (err_ != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(err_)); \
            exit(1);                                                              \
        }                                                                         \
    } while (0)

static uint32_t seed = 48549u;
static uint32_t rnd()
{
    seed = seed * 1664525u + 1013904223u;
    return seed ^ (seed >> 16);
}
static uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < bytes; i++)
        h = (h ^ ((const unsigned char *)data)[i]) * 16777619u;
    return h;
}

namespace cg = cooperative_groups;
constexpr int N = 1024, BLOCK = 128, ROWS = 6;

__device__ int groupSum(cg::thread_group g, int *scratch, int v)
{
    const int rank = g.thread_rank();
    for (int half = g.size() / 2; half > 0; half /= 2) {
        scratch[rank] = v;
        g.sync();
        if (rank < half)
            v += scratch[rank + half];
        g.sync();
    }
    return rank == 0 ? v : 0;
}

__global__ void tiles(const int *in, int *out)
{
    __shared__ int warpTotals[BLOCK / 32], scratch[BLOCK];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto octet = cg::tiled_partition<8>(warp);
    const int i = block.group_index().x * block.size() + block.thread_rank(), v = in[i];

    int total = cg::reduce(warp, v, cg::plus<int>());
    if (warp.thread_rank() == 0)
        warpTotals[warp.meta_group_rank()] = total;
    block.sync();
    total = 0;
    for (unsigned w = 0; w < warp.meta_group_size(); w++)
        total += warpTotals[w];
    out[0 * N + i] = total;
    out[1 * N + i] = (int)cg::reduce(octet, (float)v, cg::greater<float>());
    out[2 * N + i] = cg::exclusive_scan(warp, v);
    const int mirrored = octet.shfl(v, 7 - octet.thread_rank());
    const unsigned votes = octet.ballot(v > 0);
    out[3 * N + i] = mirrored * 512 + votes * 2 + (octet.any(v > 900) != 0);
    cg::coalesced_group sameParity = cg::binary_partition(warp, (v & 1) != 0);
    out[4 * N + i] =
        cg::reduce(sameParity, v, cg::plus<int>()) * 32 + (int)sameParity.thread_rank();
    out[5 * N + i] =
        groupSum(cg::tiled_partition(block, 16), scratch + block.thread_rank() / 16 * 16, v);
}

int main()
{
    static int in[N], out[ROWS][N];
    for (int i = 0; i < N; i++)
        in[i] = (int)(rnd() % 2001) - 1000;
    int *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, sizeof(in)));
    CUDA_CHECK(cudaMalloc(&d_out, sizeof(out)));
    CUDA_CHECK(cudaMemcpy(d_in, in, sizeof(in), cudaMemcpyHostToDevice));
    tiles<<<N / BLOCK, BLOCK>>>(d_in, d_out);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost));
    const char *names[ROWS] = {"block sum",  "octet max",  "warp scan",
                               "octet vote", "parity sum", "runtime tile"};
    for (int r = 0; r < ROWS; r++)
        printf("%s %08x %d\n", names[r], fnv(out[r], sizeof(out[r])), out[r][48]);
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    return 0;
}
