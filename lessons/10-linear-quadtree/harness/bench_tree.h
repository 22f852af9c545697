/* The arrays of a tree, for both benchmarks. */
#pragma once
#include "bench/bench.h"
#include "device_tree.h"

enum { LEAF_CAPACITY = 32, MAX_DEPTH = 12 };

/* bench_host(), bench_device() or bench_output(). */
typedef void *bench_allocator(bench *b, size_t size_bytes);

static inline DeviceTree allocate_tree(bench *b, bench_allocator *allocate, int max_depth)
{
    int n = bench_size(b);
    DeviceTree tree = {.point_count = n, .leaf_capacity = LEAF_CAPACITY, .max_depth = max_depth};
    tree.d_square = allocate(b, sizeof(Square));
    tree.d_keys = allocate(b, n * sizeof(unsigned));
    tree.d_order = allocate(b, n * sizeof(int));
    tree.d_nodes = allocate(b, tree_node_limit(n, LEAF_CAPACITY) * sizeof(Node));
    tree.d_node_count = allocate(b, sizeof(int));
    return tree;
}
