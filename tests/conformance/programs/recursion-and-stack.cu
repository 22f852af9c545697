// Answers range queries on a search tree twice: by __noinline__ recursion and with a local-array
// traversal stack.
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

static uint32_t seed = 39159u;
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

struct Node {
    int key, left, right;
};
struct Tally {
    int count, sum;
};

__device__ __noinline__ int visit(const Node *tree, int at, int lo, int hi, Tally *tally)
{
    if (at < 0)
        return 0;
    const Node node = tree[at];
    if (node.key >= lo && node.key <= hi) {
        tally->count++;
        tally->sum += node.key;
    }
    int leftDepth = lo < node.key ? visit(tree, node.left, lo, hi, tally) : 0;
    int rightDepth = hi > node.key ? visit(tree, node.right, lo, hi, tally) : 0;
    return 1 + max(leftDepth, rightDepth);
}

__global__ void recursiveQuery(const Node *tree, int root, const int2 *ranges, int3 *out)
{
    int q = blockIdx.x * blockDim.x + threadIdx.x;
    Tally tally = {0, 0};
    int depth = visit(tree, root, ranges[q].x, ranges[q].y, &tally);
    out[q] = make_int3(tally.count, tally.sum, depth);
}

__global__ void stackQuery(const Node *tree, int root, const int2 *ranges, int3 *out)
{
    int q = blockIdx.x * blockDim.x + threadIdx.x, lo = ranges[q].x, hi = ranges[q].y;
    int stack[32], *top = stack, size = 0;
    unsigned char depths[32];
    int3 r = {0, 0, 0};
    *top++ = root;
    depths[size++] = 1;
    while (top != stack) {
        const Node &node = tree[*--top];
        int depth = depths[--size];
        r.z = max(r.z, depth);
        if (node.key >= lo && node.key <= hi) {
            r.x++;
            r.y += node.key;
        }
        if (hi > node.key && node.right >= 0) {
            *top++ = node.right;
            depths[size++] = depth + 1;
        }
        if (lo < node.key && node.left >= 0) {
            *top++ = node.left;
            depths[size++] = depth + 1;
        }
    }
    out[q] = r;
}

static int build(Node *tree, int first, int last)
{
    if (first > last)
        return -1;
    int mid = (first + last) / 2;
    tree[mid].left = build(tree, first, mid - 1);
    tree[mid].right = build(tree, mid + 1, last);
    return mid;
}

int main()
{
    const int NODES = 700, Q = 384;
    Node tree[NODES], *d_tree;
    int2 ranges[Q], *d_ranges;
    int3 out[2][Q], *d_out;
    for (int i = 0, key = 0; i < NODES; i++)
        tree[i].key = key += 1 + rnd() % 20;
    for (int q = 0; q < Q; q++) {
        ranges[q].x = rnd() % 7500;
        ranges[q].y = ranges[q].x + rnd() % 400;
    }
    int root = build(tree, 0, NODES - 1);
    CUDA_CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    CUDA_CHECK(cudaMalloc(&d_tree, sizeof(tree)));
    CUDA_CHECK(cudaMalloc(&d_ranges, sizeof(ranges)));
    CUDA_CHECK(cudaMalloc(&d_out, sizeof(out)));
    CUDA_CHECK(cudaMemcpy(d_tree, tree, sizeof(tree), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_ranges, ranges, sizeof(ranges), cudaMemcpyHostToDevice));
    recursiveQuery<<<Q / 64, 64>>>(d_tree, root, d_ranges, d_out);
    CUDA_CHECK(cudaGetLastError());
    stackQuery<<<Q / 128, 128>>>(d_tree, root, d_ranges, d_out + Q);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost));
    for (int k = 0; k < 2; k++)
        printf("%s %08x count %d sum %d depth %d\n", k ? "stack" : "recursive",
               fnv(out[k], sizeof(out[k])), out[k][5].x, out[k][5].y, out[k][5].z);
    CUDA_CHECK(cudaFree(d_tree));
    CUDA_CHECK(cudaFree(d_ranges));
    CUDA_CHECK(cudaFree(d_out));
    return 0;
}
