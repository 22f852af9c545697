// Latency: pointer chasing, searches, tree walks, small launches, local arrays and occupancy.
#include "../timed.h"

__global__ void chase(unsigned *out, const unsigned *next, unsigned mask)
{
    unsigned at = mix(thread_number()) & mask;
    for (int hop = 0; hop < 256; hop++)
        at = next[at];
    out[thread_number()] = at;
}

__global__ void search(unsigned *out, const float *sorted, int n, const float *queries)
{
    float query = queries[thread_number()];
    int low = 0, high = n;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < query)
            low = middle + 1;
        else
            high = middle;
    }
    out[thread_number()] = low;
}

struct Node {
    float x, y, half_side;
    int first_child; // 0 in a leaf.
};

__global__ void count_leaves_near(unsigned *out, const Node *nodes, const float2 *places,
                                  float reach)
{
    float2 p = places[thread_number()];
    int stack[40], depth = 1, count = 0;
    stack[0] = 0;
    while (depth) {
        Node node = nodes[stack[--depth]];
        if (fmaxf(fabsf(p.x - node.x), fabsf(p.y - node.y)) > node.half_side + reach)
            continue;
        if (node.first_child)
            for (int c = 0; c < 4; c++)
                stack[depth++] = node.first_child + c;
        else
            count++;
    }
    out[thread_number()] = count;
}

static Node *make_quadtree(int level_count)
{
    std::vector<Node> nodes = {{0.5f, 0.5f, 0.5f, 0}};
    for (int i = 0; i < ((1 << 2 * (level_count - 1)) - 1) / 3; i++) {
        nodes[i].first_child = nodes.size();
        float h = nodes[i].half_side / 2;
        for (int c = 0; c < 4; c++)
            nodes.push_back({nodes[i].x + (c & 1 ? h : -h), nodes[i].y + (c & 2 ? h : -h), h, 0});
    }
    return upload(nodes);
}

__global__ void relax(float *values, int step_count)
{
    float x = values[thread_number()];
    for (int step = 0; step < step_count; step++)
        x = 0.5f * x + 0.25f * cosf(x);
    values[thread_number()] = x;
}

template <bool INDEXED> __global__ void count_classes(unsigned *out, const unsigned *words)
{
    unsigned counts[32] = {}, packed[4] = {}, word = words[thread_number()], result = 0;
    for (int k = 0; k < 14; k++) { // 14 fits in four bits.
        word = word * 1664525 + 1013904223;
        if (INDEXED)
            counts[word >> 27]++;
        else
            for (int p = 0; p < 4; p++)
                packed[p] += word >> 30 == p ? 1u << 4 * (word >> 27 & 7) : 0;
    }
    for (int c = 0; c < 32; c++)
        result = max(result, INDEXED ? counts[c] : packed[c / 8] >> 4 * (c % 8) & 15);
    out[thread_number()] = result;
}

// Shared memory asked for beyond one float a thread only lowers occupancy.
__global__ void reverse_blocks(float *out, const float *in)
{
    extern __shared__ float staged[];
    staged[threadIdx.x] = in[thread_number()];
    __syncthreads(); // The block is staged.
    out[thread_number()] = staged[blockDim.x - 1 - threadIdx.x];
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20, QUERIES = M / 2, PLACES = 32768;
    // Full-period generators: each list is a single cycle.
    unsigned *d_long =
        filled<unsigned>(4 * M, [](unsigned i) { return (i * 1664525 + 1013904223) % (4 * M); });
    unsigned *d_short =
        filled<unsigned>(2048, [](unsigned i) { return (i * 1664525 + 1013904223) % 2048; });
    unsigned *d_out = zeros<unsigned>(M);
    float *d_sorted = filled<float>(4 * M, [](unsigned i) { return (float)i / (4 * M); });
    float *d_random = random_floats(QUERIES),
          *d_ordered = filled<float>(QUERIES, [](unsigned i) { return (float)i / QUERIES; });
    Node *d_nodes = make_quadtree(10);
    float2 *d_clustered = filled<float2>(PLACES, [](unsigned i) {
        return make_float2(unit(i / 32 * 2) + unit(i) / 8192,
                           unit(i / 32 * 2 + 1) + unit(~i) / 8192);
    });
    float *d_values = random_floats(32768), *d_reversed = zeros<float>(4 * M);

    timed("chase/16-MB", [&] { chase<<<32, 32>>>(d_out, d_long, 4 * M - 1); });
    timed("chase/8-KB", [&] { chase<<<32, 32>>>(d_out, d_short, 2047); });
    timed("search/random",
          [&] { search<<<QUERIES / 256, 256>>>(d_out, d_sorted, 4 * M, d_random); });
    timed("search/ordered",
          [&] { search<<<QUERIES / 256, 256>>>(d_out, d_sorted, 4 * M, d_ordered); });
    timed("tree-walk/random", [&] {
        count_leaves_near<<<PLACES / 128, 128>>>(d_out, d_nodes, (float2 *)d_random, 0.003f);
    });
    timed("tree-walk/clustered",
          [&] { count_leaves_near<<<PLACES / 128, 128>>>(d_out, d_nodes, d_clustered, 0.003f); });
    timed("launches/24", [&] {
        for (int launch = 0; launch < 24; launch++)
            relax<<<128, 256>>>(d_values, 2);
    });
    timed("launches/1", [&] { relax<<<128, 256>>>(d_values, 48); });
    timed("counters/local", [&] { count_classes<true><<<M / 2 / 256, 256>>>(d_out, d_long); });
    timed("counters/registers", [&] { count_classes<false><<<M / 2 / 256, 256>>>(d_out, d_long); });
    timed("occupancy/48-KB",
          [&] { reverse_blocks<<<4 * M / 128, 128, 48 * 1024>>>(d_reversed, d_sorted); });
    timed("occupancy/512-B",
          [&] { reverse_blocks<<<4 * M / 128, 128, 512>>>(d_reversed, d_sorted); });
}
