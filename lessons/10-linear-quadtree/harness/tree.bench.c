/* From unsorted points to a tree: bounds, keys, sort and nodes. */
#include "bench/bench.h"

#include <math.h>

#include "bench_tree.h"
#include "cuda_check.h"
#include "primitives/primitives.h"

enum { CLUSTER_COUNT = 64, KEY_BITS = 2 * KEY_LEVELS, DEFAULT_PENDING_LAUNCHES = 2048 };

typedef enum { UNIFORM, CLUSTERED, IN_ONE_PLACE, LAYOUT_COUNT } layout;

typedef struct {
    Point *points;
    Square square;
    unsigned *keys; // Of each point, in the points' order.
} point_set;

typedef struct {
    int n;
    point_set sets[LAYOUT_COUNT];

    // The rest belongs to the version that is open.
    const point_set *set;
    const Point *d_points;
    DeviceTree tree;
    Square square; // This and the next are for versions that give them to the host.
    int node_count;
    TreeScratch *scratch;
    const unsigned *d_unsorted_keys;
    const int *d_unsorted_order;
    void *d_sort_scratch;
    size_t sort_bytes;
} tree_work;

static Point uniform_point(uint64_t index)
{
    return (Point){bench_uniform(2 * index, 0, 1), bench_uniform(2 * index + 1, 0, 1)};
}

/* A cluster grows ever denser towards its centre, so its leaves lie at every depth, and those at
 * the limit are overfull. */
static Point make_point(layout where, uint64_t i, uint64_t n)
{
    if (where != CLUSTERED)
        return uniform_point(where == UNIFORM ? i : 0);
    Point centre = uniform_point(3 * n + bench_random(2 * n + i) % CLUSTER_COUNT);
    Point offset = uniform_point(i), scale = uniform_point(2 * n + i);
    float size = 0.2f * scale.x * scale.y;
    return (Point){centre.x + size * (offset.x - 0.5f), centre.y + size * (offset.y - 0.5f)};
}

static point_set make_set(bench *b, layout where, int n)
{
    point_set set = {.points = bench_host(b, n * sizeof(Point)),
                     .keys = bench_host(b, n * sizeof(unsigned))};
    for (int i = 0; i < n; i++)
        set.points[i] = make_point(where, i, n);
    set.square = find_square_on_cpu(set.points, n);
    for (int i = 0; i < n; i++) {
        bool is_repeat = where == IN_ONE_PLACE && i > 0;
        set.keys[i] = is_repeat ? set.keys[0] : morton_key_on_cpu(set.points[i], set.square);
    }
    return set;
}

void *bench_prepare(bench *b)
{
    tree_work *w = bench_host(b, sizeof *w);
    w->n = bench_size(b);
    for (layout where = UNIFORM; where < LAYOUT_COUNT; where++)
        w->sets[where] = make_set(b, where, w->n);
    return w;
}

/* The checks take a tree whose arrays are on the host. */

static bool check_keys(bench *b, DeviceTree got, const point_set *set)
{
    int n = got.point_count, unsorted_bits = KEY_BITS - 2 * got.max_depth;
    unsigned char *seen = bench_host(b, n / 8 + 1);
    for (int i = 0; i < n; i++) {
        int point = got.d_order[i];
        if (point < 0 || point >= n || seen[point / 8] >> point % 8 & 1)
            return bench_fail(b, "order[%d] is %d, but order must name each point once", i, point);
        seen[point / 8] |= 1 << point % 8;
        if (got.d_keys[i] != set->keys[point])
            return bench_fail(b, "keys[%d] should be %#x, the key of point %d, but is %#x", i,
                              set->keys[point], point, got.d_keys[i]);
        if (i > 0 && got.d_keys[i - 1] >> unsorted_bits > got.d_keys[i] >> unsorted_bits)
            return bench_fail(b, "keys[%d] is less than keys[%d], but they must be sorted", i,
                              i - 1);
    }
    return true;
}

/* Where the sorted keys of a quadrant end, within [low, high). */
static int quadrant_end(const unsigned *keys, int low, int high, int depth, int quadrant)
{
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (quadrant_of(keys[middle], depth) <= quadrant)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The node should hold keys [first, end). Returns how many nodes it heads, itself included, or 0
 * after a failure. */
static int check_subtree(bench *b, DeviceTree got, int index, int first, int end, int depth)
{
    Node node = got.d_nodes[index];
    if (node.point_count != end - first || (end > first && node.first_point != first))
        return bench_fail(b, "node %d should hold %d keys from %d, but holds %d from %d", index,
                          end - first, first, node.point_count, node.first_point);
    bool should_split = node.point_count > got.leaf_capacity && depth < got.max_depth;
    if (should_split != (node.first_child != NO_CHILDREN) || node.first_child < 0 ||
        (should_split && node.first_child > *got.d_node_count - 4))
        return bench_fail(b, "node %d of %d should be %s, but has first_child %d", index,
                          *got.d_node_count, should_split ? "split" : "a leaf", node.first_child);
    int count = 1;
    for (int q = 0; q < 4 && should_split; q++) {
        int child_end = quadrant_end(got.d_keys, first, end, depth, q);
        int below = check_subtree(b, got, node.first_child + q, first, child_end, depth + 1);
        if (below == 0)
            return 0;
        count += below;
        first = child_end;
    }
    return count;
}

static void check_tree(bench *b, DeviceTree got, const point_set *set)
{
    Square square = *got.d_square, want = set->square;
    int node_count = *got.d_node_count;
    if (!(square.x0 == want.x0 && square.y0 == want.y0 &&
          fabs(square.side - want.side) <= 1e-6 * want.side)) {
        bench_fail(b, "the square should be at (%g, %g) with side %g, but is at (%g, %g) with %g",
                   want.x0, want.y0, want.side, square.x0, square.y0, square.side);
    } else if (node_count < 1 || node_count > tree_node_limit(got.point_count, got.leaf_capacity)) {
        bench_fail(b, "the count of nodes is %d, which no tree of these points has", node_count);
    } else if (check_keys(b, got, set)) {
        int reached_count = check_subtree(b, got, 0, 0, got.point_count, 0);
        if (reached_count != node_count)
            bench_fail(b, "the count of nodes is %d, but the tree has %d", node_count,
                       reached_count);
    }
}

static DeviceTree download_keys(bench *b, DeviceTree tree)
{
    tree.d_keys = bench_download(b, tree.d_keys, tree.point_count * sizeof(unsigned));
    tree.d_order = bench_download(b, tree.d_order, tree.point_count * sizeof(int));
    return tree;
}

/* Checks the arrays on the device, with the square and the count that are in the work. */
static void check_plain(bench *b, void *work)
{
    tree_work *w = work;
    DeviceTree got = download_keys(b, w->tree);
    int limit = tree_node_limit(w->n, got.leaf_capacity);
    int used_count = w->node_count >= 1 && w->node_count <= limit ? w->node_count : 1;
    got.d_nodes = bench_download(b, got.d_nodes, used_count * sizeof(Node));
    got.d_square = &w->square;
    got.d_node_count = &w->node_count;
    check_tree(b, got, w->set);
}

static void open_on_cpu(bench *b, void *work)
{
    tree_work *w = work;
    w->set = &w->sets[UNIFORM];
    w->tree = allocate_tree(b, bench_host, MAX_DEPTH);
}

static void run_on_cpu(bench *b, void *work)
{
    tree_work *w = work;
    DeviceTree t = w->tree;
    (void)b;
    *t.d_square = make_sorted_keys_on_cpu(t.d_keys, t.d_order, w->set->points, w->n);
    *t.d_node_count = build_tree_on_cpu(t.d_nodes, t.d_keys, w->n, t.leaf_capacity, t.max_depth);
}

static void check_on_cpu(bench *b, void *work)
{
    tree_work *w = work;
    check_tree(b, w->tree, w->set);
}

BENCH_ENTRY(on_cpu) = {.open = open_on_cpu, .run = run_on_cpu, .check = check_on_cpu};

static void open_on_device(bench *b, tree_work *w, layout where, int max_depth)
{
    w->set = &w->sets[where];
    w->d_points = bench_upload(b, w->set->points, w->n * sizeof(Point));
    w->tree = allocate_tree(b, bench_output, max_depth);
}

static void open_plain(bench *b, void *work)
{
    open_on_device(b, work, UNIFORM, MAX_DEPTH);
}

static void run_plain(bench *b, void *work)
{
    tree_work *w = work;
    DeviceTree t = w->tree;
    (void)b;
    w->square = make_sorted_keys(t.d_keys, t.d_order, w->d_points, w->n);
    w->node_count = build_tree(t.d_nodes, t.d_keys, w->n, t.leaf_capacity, t.max_depth);
}

/* The queue would keep its gigabytes from the versions that follow. */
static void shrink_launch_queue(bench *b, void *work)
{
    (void)b;
    (void)work;
    CUDA_CHECK(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, DEFAULT_PENDING_LAUNCHES));
}

BENCH_ENTRY(plain) = {.open = open_plain, .run = run_plain, .check = check_plain};
BENCH_ENTRY(recursive) = {
    .open = open_plain, .run = run_plain, .check = check_plain, .close = shrink_launch_queue};

static void open_fast(bench *b, tree_work *w, layout where, int max_depth)
{
    open_on_device(b, w, where, max_depth);
    w->scratch = create_tree_scratch(w->n, LEAF_CAPACITY, max_depth);
}

static void open_tuned(bench *b, void *work)
{
    open_fast(b, work, UNIFORM, MAX_DEPTH);
}

/* Uniform points never go as deep as either limit, so this is the same tree from a longer sort. */
static void open_all_bits(bench *b, void *work)
{
    open_fast(b, work, UNIFORM, KEY_LEVELS);
}

static void open_clustered(bench *b, void *work)
{
    open_fast(b, work, CLUSTERED, MAX_DEPTH);
}

static void open_duplicates(bench *b, void *work)
{
    open_fast(b, work, IN_ONE_PLACE, MAX_DEPTH);
}

static void run_fast(bench *b, void *work)
{
    tree_work *w = work;
    (void)b;
    rebuild_tree(w->tree, w->d_points, w->scratch);
}

static void check_fast(bench *b, void *work)
{
    tree_work *w = work;
    w->square = *(const Square *)bench_download(b, w->tree.d_square, sizeof(Square));
    w->node_count = *(const int *)bench_download(b, w->tree.d_node_count, sizeof(int));
    check_plain(b, w);
}

static void close_fast(bench *b, void *work)
{
    (void)b;
    destroy_tree_scratch(((tree_work *)work)->scratch);
}

#define FAST_STEPS .run = run_fast, .check = check_fast, .close = close_fast
BENCH_ENTRY(tuned) = {.open = open_tuned, FAST_STEPS};
BENCH_ENTRY(all_bits) = {.open = open_all_bits, FAST_STEPS};
BENCH_ENTRY(clustered) = {.open = open_clustered, FAST_STEPS};
BENCH_ENTRY(duplicates) = {.open = open_duplicates, FAST_STEPS};

static void open_sort(bench *b, void *work)
{
    tree_work *w = work;
    w->set = &w->sets[UNIFORM];
    w->tree = allocate_tree(b, bench_output, KEY_LEVELS);
    int *order = bench_host(b, w->n * sizeof(int));
    for (int i = 0; i < w->n; i++)
        order[i] = i;
    w->d_unsorted_keys = bench_upload(b, w->set->keys, w->n * sizeof(unsigned));
    w->d_unsorted_order = bench_upload(b, order, w->n * sizeof(int));
    w->sort_bytes = device_sort_scratch_bytes(w->n, KEY_BITS);
    w->d_sort_scratch = bench_device(b, w->sort_bytes);
}

/* With all the bits, this is one call of cub::DeviceRadixSort::SortPairs. */
static void run_sort(bench *b, void *work)
{
    tree_work *w = work;
    (void)b;
    device_sort_top_bits(w->tree.d_keys, w->tree.d_order, w->d_unsorted_keys, w->d_unsorted_order,
                         w->n, KEY_BITS, w->d_sort_scratch, w->sort_bytes);
}

static void check_sort(bench *b, void *work)
{
    tree_work *w = work;
    check_keys(b, download_keys(b, w->tree), w->set);
}

BENCH_ENTRY(cub_sort) = {.open = open_sort, .run = run_sort, .check = check_sort};
