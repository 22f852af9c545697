/* The tree as one array, and a thread for each place, which walks it with a stack. */
#include "cuda_check.h"
#include "starlight.h"

enum {
    BLOCK_SIZE = 128,
    // Each step down takes one node off the stack, and puts at most MAX_CHILDREN on.
    STACK_SIZE = (MAX_CHILDREN - 1) * MAX_DEPTH + 1
};

/* A node's children lie in a row. */
typedef struct {
    Glow glow;
    int first_child, child_count;
} Node;

static __device__ bool is_hidden(Glow glow, Place place)
{
    return glow.y + glow.radius < place.y;
}

static __device__ bool is_far(Glow glow, Place place)
{
    float dx = glow.x - place.x, dy = glow.y - place.y;
    return dx * dx + dy * dy >= 4 * glow.radius * glow.radius;
}

/* The brightness so far, with one more glow in it. */
static __device__ float with_glow(float so_far, Glow glow, Place place)
{
    float dx = glow.x - place.x, dy = glow.y - place.y, squared = dx * dx + dy * dy;
    float seen = glow.light / (100 + squared);
    return so_far + seen;
}

static __global__ void find_brightness(float *brightness, const Place *places, int n,
                                       const Node *nodes)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    Place place = places[i];

    float so_far = 0;
    int stack[STACK_SIZE], height = 0;
    stack[height++] = 0;
    while (height > 0) {
        Node node = nodes[stack[--height]];
        if (is_hidden(node.glow, place))
            continue;
        if (node.child_count == 0 || is_far(node.glow, place)) {
            so_far = with_glow(so_far, node.glow, place);
            continue;
        }
        for (int c = 0; c < node.child_count; c++)
            stack[height++] = node.first_child + c;
    }
    brightness[i] = so_far;
}

static int count_nodes(const Cluster *cluster)
{
    int count = 1;
    for (int c = 0; c < cluster->child_count; c++)
        count += count_nodes(cluster->children[c]);
    return count;
}

/* Fills nodes[index], and all that is below it from next_free on. Returns the new next_free. */
static int flatten(Node *nodes, int index, const Cluster *cluster, int next_free)
{
    int first_child = next_free;
    nodes[index] = {cluster->glow, first_child, cluster->child_count};
    next_free += cluster->child_count; // All the children's places, before any grandchild's.
    for (int c = 0; c < cluster->child_count; c++)
        next_free = flatten(nodes, first_child + c, cluster->children[c], next_free);
    return next_free;
}

void starlight(float *d_brightness, const Place *d_places, int n, const Cluster *root)
{
    if (n == 0)
        return;
    size_t size_bytes = count_nodes(root) * sizeof(Node);
    Node *nodes = (Node *)malloc(size_bytes), *d_nodes;
    if (!nodes)
        abort();
    flatten(nodes, 0, root, 1);
    CUDA_CHECK(cudaMalloc(&d_nodes, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_nodes, nodes, size_bytes, cudaMemcpyHostToDevice));
    free(nodes);

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    find_brightness<<<block_count, BLOCK_SIZE>>>(d_brightness, d_places, n, d_nodes);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(d_nodes));
}
