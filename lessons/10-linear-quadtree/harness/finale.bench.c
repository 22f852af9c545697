/* One step of the finale: a new tree, the forces and the move.
 *
 * It stands for any step of a long run, in which the discs are well mixed and a version that keeps
 * them in order has done so a step before. So they are numbered at random, and every run follows an
 * untimed step in which they only drift. Drifting rounds alike on the host and on the device. */
#include "bench/bench.h"

#include <math.h>
#include <string.h>

#include "bench_tree.h"
#include "cuda_check.h"
#include "grid_step.h"

enum { SPOT_CHECK_PAIRS = 1 << 27 };

typedef struct {
    Point position;
    Vec2 velocity, force;
} disc_state;

typedef struct {
    int n;
    Physics physics, drift;
    Crowd start, d_start; // Before the drift. They have no forces.
    Discs on_host;
    DiscGrid grid;
    disc_state *want; // By name.

    // The rest belongs to the version that is open.
    Crowd crowd, spare;
    DeviceTree tree;
    TreeScratch *scratch;
} finale_work;

static Crowd allocate_crowd(bench *b, bench_allocator *allocate, int n)
{
    Crowd crowd = {.discs.count = n};
    crowd.discs.positions = allocate(b, n * sizeof(Point));
    crowd.discs.velocities = allocate(b, n * sizeof(Vec2));
    crowd.discs.forces = allocate(b, n * sizeof(Vec2));
    crowd.names = allocate(b, n * sizeof(int));
    return crowd;
}

/* A heap in staggered rows, shaken a little, in which a disc touches about three others. */
static void stack_discs(Crowd crowd, int column_count)
{
    Point *positions = crowd.discs.positions;
    for (int i = 0; i < crowd.discs.count; i++) {
        uint64_t seed = 5 * (uint64_t)i;
        int row = i / column_count;
        float x = 0.1f * (float)(i % column_count) + 0.05f * (float)(row % 2);
        uint32_t place = bench_random(seed) % (i + 1); // A shuffle, as they are made.
        positions[i] = positions[place];
        positions[place] = (Point){x + bench_uniform(seed + 1, 0.04f, 0.05f),
                                   0.085f * (float)row + bench_uniform(seed + 2, 0.04f, 0.05f)};
        crowd.discs.velocities[i] =
            (Vec2){bench_uniform(seed + 3, -0.5f, 0.5f), bench_uniform(seed + 4, -0.5f, 0.5f)};
        crowd.names[i] = i;
    }
}

static void reset_on_cpu(bench *b, void *work)
{
    finale_work *w = work;
    (void)b;
    memcpy(w->on_host.positions, w->start.discs.positions, w->n * sizeof(Point));
    memcpy(w->on_host.velocities, w->start.discs.velocities, w->n * sizeof(Vec2));
    memset(w->on_host.forces, 0, w->n * sizeof(Vec2));
    for (int i = 0; i < w->n; i++)
        move_disc(w->on_host, i, w->drift);
}

static void run_on_cpu(bench *b, void *work)
{
    finale_work *w = work;
    (void)b;
    step_discs_in_grid(w->on_host, w->grid, w->physics);
}

void *bench_prepare(bench *b)
{
    finale_work *w = bench_host(b, sizeof *w);
    int n = w->n = bench_size(b);
    int column_count = (int)sqrt(n);
    // Multiplying by a power of two is exact, so it is the same whether or not it is fused.
    w->physics = (Physics){0.05f, 1, 20000, 60, 9.81f, 0.1f * (float)column_count, 1.0f / 512};
    w->drift = w->physics;
    w->drift.kn = w->drift.gn = w->drift.gravity = 0;
    bench_set_steps(b, 1);

    w->start = allocate_crowd(b, bench_host, n);
    stack_discs(w->start, column_count);
    w->d_start.discs.positions = bench_upload(b, w->start.discs.positions, n * sizeof(Point));
    w->d_start.discs.velocities = bench_upload(b, w->start.discs.velocities, n * sizeof(Vec2));
    w->d_start.names = bench_upload(b, w->start.names, n * sizeof(int));

    Discs end = w->on_host = allocate_crowd(b, bench_host, n).discs;
    w->grid = allocate_grid(b, n);
    reset_on_cpu(b, w);
    run_on_cpu(b, w);
    w->want = bench_host(b, n * sizeof(disc_state));
    for (int i = 0; i < n; i++)
        w->want[i] = (disc_state){end.positions[i], end.velocities[i], end.forces[i]};
    return w;
}

static bool is_near(bench *b, const char *what, int name, Vec2 got, Vec2 want, float tolerance)
{
    if (fabsf(got.x - want.x) <= tolerance && fabsf(got.y - want.y) <= tolerance)
        return true;
    return bench_fail(b, "the %s of disc %d should be (%.8g, %.8g), but is (%.8g, %.8g)", what,
                      name, want.x, want.y, got.x, got.y);
}

/* A push is some tens of newtons, and rounds by about a thousandth of one. */
#define FORCE_TOLERANCE 0.01f

/* The arrays are on the host. */
static void check_crowd(bench *b, const finale_work *w, Crowd got)
{
    float speed_tolerance = 2 * FORCE_TOLERANCE / w->physics.mass * w->physics.dt;
    unsigned char *seen = bench_host(b, w->n / 8 + 1);
    for (int i = 0; i < w->n; i++) {
        int name = got.names[i];
        if (name < 0 || name >= w->n || seen[name / 8] >> name % 8 & 1) {
            bench_fail(b, "names[%d] is %d, but each disc must keep its own name", i, name);
            return;
        }
        seen[name / 8] |= 1 << name % 8;
        disc_state want = w->want[name];
        float rounding = 2.4e-7f * (1 + fabsf(want.position.x) + fabsf(want.position.y));
        if (!is_near(b, "force", name, got.discs.forces[i], want.force, FORCE_TOLERANCE) ||
            !is_near(b, "velocity", name, got.discs.velocities[i], want.velocity,
                     speed_tolerance) ||
            !is_near(b, "position", name, got.discs.positions[i], want.position, rounding))
            return;
    }
}

/* The grid made the expected results, so it answers to the original's method: as many discs as
 * time allows, and all of a small heap, are tried against every other. */
static void check_on_cpu(bench *b, void *work)
{
    finale_work *w = work;
    check_crowd(b, w, (Crowd){w->on_host, w->start.names});
    reset_on_cpu(b, w);
    for (int a = 0; a < w->n && a < SPOT_CHECK_PAIRS / w->n; a++) {
        Vec2 force = add_pushes_from((Vec2){0, 0}, w->on_host, a, 0, w->n, w->physics);
        is_near(b, "force", a, w->want[a].force, force, FORCE_TOLERANCE);
    }
}

BENCH_ENTRY(on_cpu) = {.reset = reset_on_cpu, .run = run_on_cpu, .check = check_on_cpu};

static void open_plain(bench *b, void *work)
{
    finale_work *w = work;
    w->crowd = allocate_crowd(b, bench_output, w->n);
    w->tree = allocate_tree(b, bench_device, MAX_DEPTH);
}

static void restore_start(const finale_work *w)
{
    Crowd to = w->crowd, from = w->d_start;
    enum cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
    CUDA_CHECK(cudaMemcpy(to.discs.positions, from.discs.positions, w->n * sizeof(Point), kind));
    CUDA_CHECK(cudaMemcpy(to.discs.velocities, from.discs.velocities, w->n * sizeof(Vec2), kind));
    CUDA_CHECK(cudaMemcpy(to.names, from.names, w->n * sizeof(int), kind));
}

static void check_on_device(bench *b, void *work)
{
    finale_work *w = work;
    Crowd got = w->crowd;
    got.discs.positions = bench_download(b, got.discs.positions, w->n * sizeof(Point));
    got.discs.velocities = bench_download(b, got.discs.velocities, w->n * sizeof(Vec2));
    got.discs.forces = bench_download(b, got.discs.forces, w->n * sizeof(Vec2));
    got.names = bench_download(b, got.names, w->n * sizeof(int));
    check_crowd(b, w, got);
}

static void step_plain(const finale_work *w, Physics physics)
{
    DeviceTree t = w->tree;
    const Point *d_points = w->crowd.discs.positions;
    Square square = make_sorted_keys(t.d_keys, t.d_order, d_points, w->n);
    build_tree(t.d_nodes, t.d_keys, w->n, t.leaf_capacity, t.max_depth);
    step_discs(w->crowd.discs, (Quadtree){square, t.d_nodes, d_points, t.d_order}, physics);
}

static void reset_plain(bench *b, void *work)
{
    finale_work *w = work;
    (void)b;
    restore_start(w);
    step_plain(w, w->drift);
}

static void run_plain(bench *b, void *work)
{
    finale_work *w = work;
    (void)b;
    step_plain(w, w->physics);
}

BENCH_ENTRY(plain) = {
    .open = open_plain, .reset = reset_plain, .run = run_plain, .check = check_on_device};

static void open_crowd(bench *b, void *work)
{
    finale_work *w = work;
    open_plain(b, w);
    w->spare = allocate_crowd(b, bench_device, w->n);
    w->scratch = create_tree_scratch(w->n, LEAF_CAPACITY, MAX_DEPTH);
}

static void step_fast(const finale_work *w, Physics physics)
{
    rebuild_tree(w->tree, w->crowd.discs.positions, w->scratch);
    step_crowd(w->crowd, w->spare, w->tree, physics);
}

static void reset_crowd(bench *b, void *work)
{
    finale_work *w = work;
    (void)b;
    restore_start(w);
    step_fast(w, w->drift);
}

static void run_crowd(bench *b, void *work)
{
    finale_work *w = work;
    (void)b;
    step_fast(w, w->physics);
}

static void close_crowd(bench *b, void *work)
{
    (void)b;
    destroy_tree_scratch(((finale_work *)work)->scratch);
}

BENCH_ENTRY(crowd) = {.open = open_crowd,
                      .reset = reset_crowd,
                      .run = run_crowd,
                      .check = check_on_device,
                      .close = close_crowd};
