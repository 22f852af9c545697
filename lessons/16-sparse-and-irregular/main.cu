/* The whole program of lesson 16: each exercise on the GPU, compared with its original.
 * README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clusters.h"
#include "conjugate-gradients.h"
#include "contacts.h"
#include "cuda_check.h"
#include "frontier.h"
#include "quadtree.h"
#include "spring-rows.h"
#include "warp-rows.h"

enum { N = 2000, LINK_COUNT = 3000, MOST_ARRAYS = 40 };

/* The same links serve as contacts and as springs. */
static Contact links[LINK_COUNT];
static int starts[N + 1], others[2 * LINK_COUNT];

/* All device memory is freed together, at the end. */
static void *d_arrays[MOST_ARRAYS];
static int array_count;

static void *upload(const void *array, size_t size_bytes)
{
    void **d_array = &d_arrays[array_count++];
    CUDA_CHECK(cudaMalloc(d_array, size_bytes));
    CUDA_CHECK(cudaMemcpy(*d_array, array, size_bytes, cudaMemcpyHostToDevice));
    return *d_array;
}

#define UPLOAD(type, array) (type *)upload(array, sizeof array)
#define DOWNLOAD(array, d_array) \
    CUDA_CHECK(cudaMemcpy(array, d_array, sizeof array, cudaMemcpyDeviceToHost))

static float random_between(float low, float high)
{
    return low + (high - low) * (rand() % 1024) / 1024;
}

static bool are_close(const float *got, const float *want)
{
    for (int i = 0; i < N; i++)
        if (!(fabsf(got[i] - want[i]) <= 1e-4f * (1 + fabsf(want[i]))))
            return false;
    return true;
}

static bool pulls_agree(void)
{
    static Spring springs[LINK_COUNT];
    for (int s = 0; s < LINK_COUNT; s++)
        springs[s] = {links[s].a, links[s].b, random_between(1, 4)};
    static float heights[N], masses[N], values[N + 2 * LINK_COUNT], want[N], got[N];
    for (int i = 0; i < N; i++) {
        heights[i] = random_between(-1, 1);
        masses[i] = random_between(1, 2);
    }
    static int row_starts[N + 1], columns[N + 2 * LINK_COUNT];
    make_rows_on_cpu(row_starts, columns, values, springs, LINK_COUNT, N);
    pull_knots_on_cpu(want, springs, LINK_COUNT, heights, masses, N);

    float *d_results = UPLOAD(float, got);
    pull_knots(d_results, UPLOAD(int, row_starts), UPLOAD(int, columns), UPLOAD(float, values),
               UPLOAD(float, heights), UPLOAD(float, masses), N);
    DOWNLOAD(got, d_results);
    return are_close(got, want);
}

static bool products_agree(void)
{
    enum { ROW_LENGTH = 70, ENTRY_COUNT = N * ROW_LENGTH };
    static int row_starts[N + 1], columns[ENTRY_COUNT];
    static float values[ENTRY_COUNT], x[N], want[N], got[N];
    for (int i = 0; i < N; i++) {
        row_starts[i + 1] = (i + 1) * ROW_LENGTH;
        x[i] = random_between(-1, 1);
    }
    for (int e = 0; e < ENTRY_COUNT; e++) {
        columns[e] = rand() % N;
        values[e] = random_between(-1, 1);
    }
    multiply_on_cpu(want, {N, ENTRY_COUNT, row_starts, columns, values}, x);

    float *d_y = UPLOAD(float, got);
    Matrix a = {N, ENTRY_COUNT, UPLOAD(int, row_starts), UPLOAD(int, columns),
                UPLOAD(float, values)};
    multiply(d_y, a, UPLOAD(float, x));
    DOWNLOAD(got, d_y);
    return are_close(got, want);
}

/* Springs of stiffness 1: a row has the knot's count of them, and then -1 for each. */
static bool heights_agree(void)
{
    static int row_starts[N + 1], columns[N + 2 * LINK_COUNT];
    static double values[N + 2 * LINK_COUNT], anchors[N], loads[N], want[N], got[N];
    for (int i = 0, e = 0; i < N; i++) {
        columns[e] = i;
        values[e++] = starts[i + 1] - starts[i];
        for (int k = starts[i]; k < starts[i + 1]; k++) {
            columns[e] = others[k];
            values[e++] = -1;
        }
        row_starts[i + 1] = e;
        anchors[i] = random_between(1, 2);
        loads[i] = random_between(1, 3);
    }
    const double limit = 1e-6;
    const int max_steps = 60;
    int want_count =
        settle_on_cpu(want, {N, row_starts, columns, values, anchors, loads}, limit, max_steps);

    double *d_x = UPLOAD(double, got);
    Net net = {N,
               UPLOAD(int, row_starts),
               UPLOAD(int, columns),
               UPLOAD(double, values),
               UPLOAD(double, anchors),
               UPLOAD(double, loads)};
    int step_count = settle(d_x, net, limit, max_steps);
    DOWNLOAD(got, d_x);
    printf("The net settles in %d steps\n", step_count);
    for (int i = 0; i < N; i++)
        if (!(fabs(got[i] - want[i]) <= 1e-6))
            return false;
    return step_count == want_count;
}

static bool hops_agree(void)
{
    static int want[N], got[N];
    count_hops_on_cpu(want, starts, others, N, links[0].a);
    int *d_hops = UPLOAD(int, got);
    count_hops(d_hops, UPLOAD(int, starts), UPLOAD(int, others), N, links[0].a);
    DOWNLOAD(got, d_hops);
    return memcmp(got, want, sizeof got) == 0;
}

static bool clusters_agree(void)
{
    static int row_starts[N + 1], row_others[2 * LINK_COUNT], kinds[N], want[N], got[N];
    list_contacts(row_starts, row_others, N, links, LINK_COUNT);
    store_rows_on_cpu(row_starts, row_others, N);
    for (int i = 0; i < N; i++)
        kinds[i] = rand() % 4;
    label_clusters_on_cpu(want, {N, row_starts, row_others, kinds});

    int *d_labels = UPLOAD(int, got);
    label_clusters(d_labels,
                   {N, UPLOAD(int, row_starts), UPLOAD(int, row_others), UPLOAD(int, kinds)});
    DOWNLOAD(got, d_labels);
    return memcmp(got, want, sizeof got) == 0;
}

/* The nodes may be in any order, so this compares only how many there are. */
static bool trees_agree(void)
{
    enum { LEAF_CAPACITY = 4, MAX_DEPTH = 8 };
    static unsigned keys[N];
    for (int i = 1; i < N; i++)
        keys[i] = keys[i - 1] + rand() % (~0U / N);
    size_t nodes_bytes = tree_node_limit(N, LEAF_CAPACITY, MAX_DEPTH) * sizeof(Node);
    Node *nodes = (Node *)calloc(1, nodes_bytes);
    if (!nodes)
        abort();
    Node *d_nodes = (Node *)upload(nodes, nodes_bytes);
    int want_count = build_tree_on_cpu(nodes, keys, N, LEAF_CAPACITY, MAX_DEPTH);
    free(nodes);
    return build_tree(d_nodes, UPLOAD(unsigned, keys), N, LEAF_CAPACITY, MAX_DEPTH) == want_count;
}

static bool report(const char *what, bool agrees)
{
    printf("%-16s %s\n", what, agrees ? "as on the CPU" : "NOT as on the CPU");
    return agrees;
}

int main(void)
{
    for (int c = 0; c < LINK_COUNT; c++) {
        int a = rand() % N;
        links[c] = {a, (a + 1 + rand() % 50) % N};
    }
    list_contacts(starts, others, N, links, LINK_COUNT);

    bool all_agree = report("Pulls", pulls_agree());
    all_agree &= report("Long rows", products_agree());
    all_agree &= report("Heights", heights_agree());
    all_agree &= report("Hops", hops_agree());
    all_agree &= report("Clusters", clusters_agree());
    all_agree &= report("Count of nodes", trees_agree());
    for (int k = 0; k < array_count; k++)
        CUDA_CHECK(cudaFree(d_arrays[k]));
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
