/* From sorted keys, spread evenly, to a tree. */
#include "bench/bench.h"
#include "cuda_check.h"
#include "tree_difference.h"

enum { LEAF_CAPACITY = 32, MAX_DEPTH = 12, DEFAULT_PENDING_LAUNCHES = 2048 };

typedef struct {
    unsigned *keys;
    Node *nodes, *want;
    int node_count, want_count;
} bench_work;

BENCH_PREPARE()
{
    int node_limit = tree_node_limit(n, LEAF_CAPACITY, MAX_DEPTH);
    BENCH_ARRAY(b, BENCH_INPUT, w->keys, n);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->nodes, node_limit);
    for (int i = 0; i < n; i++)
        w->keys[i] = (unsigned)(((uint64_t)i << 32 | bench_random(i)) / n);
    w->want = bench_host(b, node_limit * sizeof(Node));
    w->want_count = build_tree_on_cpu(w->want, w->keys, n, LEAF_CAPACITY, MAX_DEPTH);
}

BENCH_STEP(check_tree)
{
    tree_pair p = {w->nodes, w->want, .node_count = w->want_count};
    if (trees_differ(&p, w->node_count))
        bench_fail(b, "%s", p.words);
}

/* The next version should have the queue that it asks for, and not this one's. */
BENCH_STEP(shrink_launch_queue)
{
    CUDA_CHECK(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, DEFAULT_PENDING_LAUNCHES));
}

BENCH_VERSION(on_gpu, w->node_count = build_tree(w->nodes, w->keys, n, LEAF_CAPACITY, MAX_DEPTH),
              .check = check_tree, .close = shrink_launch_queue);
