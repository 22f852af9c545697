/* One step of the simulation: put the discs in the tree's order, and then let each find its
 * contacts under the four corners of its reach, and move. */
#include "cells.h"
#include "cuda_check.h"
#include "device_tree.h"

enum { BLOCK_SIZE = 128, LIST_SIZE = 16 };

/* One access of 8 bytes, where a Point alone would take two of 4. */
static __device__ Point load(const Point *points, int i)
{
    float2 p = ((const float2 *)points)[i];
    return {p.x, p.y};
}

static __device__ void store(Point *points, int i, Point p)
{
    ((float2 *)points)[i] = {p.x, p.y};
}

/* Thread i fetches the disc of sorted key i. A node's discs are then a run of the arrays. */
__global__ void gather_discs(Crowd sorted, Crowd crowd, const int *order)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= crowd.discs.count)
        return;
    int from = order[i];
    Point position = load(crowd.discs.positions, from);
    Vec2 velocity = load(crowd.discs.velocities, from);
    sorted.names[i] = crowd.names[from];
    store(sorted.discs.positions, i, position);
    store(sorted.discs.velocities, i, velocity);
}

/* Follows each corner of the range down the tree, to a leaf or to the last cell that is wider than
 * the range. No cell that wide fits between two corners, so these nodes cover the range. */
static __device__ void find_corner_nodes(int found[4], Range range, const Node *nodes)
{
    int width = max(range.right - range.left, range.top - range.bottom);
    for (int corner = 0; corner < 4; corner++)
        found[corner] = 0;
    bool has_moved = true;
    for (int half = GRID_SIDE / 2; half > width && has_moved; half /= 2) {
        has_moved = false;
        for (int corner = 0; corner < 4; corner++) {
            int column = corner % 2 ? range.right : range.left;
            int row = corner / 2 ? range.top : range.bottom;
            int first_child = nodes[found[corner]].first_child;
            if (first_child == NO_CHILDREN)
                continue;
            found[corner] = first_child + (row & half ? 2 : 0) + (column & half ? 1 : 0);
            has_moved = true;
        }
    }
}

/* Bit k says whether disc first + k may be in reach, for k < count <= 32. The margin is far more
 * than floats can round by. With no branch in the loop, several loads travel at once. */
static __device__ unsigned find_near(Circle reach, const Point *positions, int first, int count)
{
    float limit = 1.001f * reach.radius * reach.radius;
    unsigned near = 0;
#pragma unroll 4
    for (int k = 0; k < count; k++) {
        Point p = load(positions, first + k);
        float dx = p.x - reach.centre.x, dy = p.y - reach.centre.y;
        near |= (unsigned)(dx * dx + dy * dy <= limit) << k;
    }
    return near;
}

/* Adds to sum the pushes on disc a from those of the listed discs that touch it. */
static __device__ Vec2 add_pushes(Vec2 sum, int a, const int *list, int listed_count, Discs discs,
                                  Physics physics)
{
    Circle reach = reach_of(load(discs.positions, a), physics);
#pragma unroll 1 // Lists are short, and this loop is inlined five times.
    for (int k = 0; k < listed_count; k++) {
        if (!circle_holds(reach, discs.positions[list[k]]))
            continue;
        Vec2 push = contact_force(discs, a, list[k], physics);
        sum = {sum.x + push.x, sum.y + push.y};
    }
    return sum;
}

/* The sum of the pushes on disc a. The search only lists the near discs: were it to work out each
 * push as it found it, the warp's other 31 threads would stand and wait. */
static __device__ Vec2 total_force(int a, Discs discs, DeviceTree tree, Physics physics)
{
    Circle reach = reach_of(load(discs.positions, a), physics);
    int found[4];
    find_corner_nodes(found, range_of(box_round(reach), *tree.d_square), tree.d_nodes);

    Vec2 sum = {0, 0};
    int list[LIST_SIZE];
    int listed_count = 0;
#pragma unroll // With constant indices, found stays in registers.
    for (int corner = 0; corner < 4; corner++) {
        bool is_repeat = false;
        for (int earlier = 0; earlier < corner; earlier++)
            is_repeat |= found[earlier] == found[corner];
        if (is_repeat)
            continue;
        Node node = tree.d_nodes[found[corner]];
        int end = node.first_point + node.point_count;
        for (int first = node.first_point; first < end; first += 32) {
            unsigned near = find_near(reach, discs.positions, first, min(end - first, 32));
            for (; near != 0; near &= near - 1) { // Clears the lowest bit that is set.
                int b = first + __ffs(near) - 1;
                if (b != a)
                    list[listed_count++] = b;
                if (listed_count == LIST_SIZE) {
                    sum = add_pushes(sum, a, list, listed_count, discs, physics);
                    listed_count = 0;
                }
            }
        }
    }
    return add_pushes(sum, a, list, listed_count, discs, physics);
}

/* Thread i moves sorted disc i. It reads one crowd and writes the other, so it need not wait for
 * its neighbours to finish looking. */
__global__ void push_and_move(Crowd crowd, Crowd sorted, DeviceTree tree, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= crowd.discs.count)
        return;
    Vec2 force = total_force(i, sorted.discs, tree, physics);
    Point position = load(sorted.discs.positions, i);
    Vec2 velocity = load(sorted.discs.velocities, i);
    move_disc({&position, &velocity, &force, 1}, 0, physics); // A crowd of one, in registers.
    crowd.names[i] = sorted.names[i];
    store(crowd.discs.positions, i, position);
    store(crowd.discs.velocities, i, velocity);
    store(crowd.discs.forces, i, force);
}

void step_crowd(Crowd crowd, Crowd spare, DeviceTree tree, Physics physics)
{
    if (crowd.discs.count == 0)
        return;
    int block_count = (crowd.discs.count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    gather_discs<<<block_count, BLOCK_SIZE>>>(spare, crowd, tree.d_order);
    CUDA_CHECK(cudaGetLastError());
    push_and_move<<<block_count, BLOCK_SIZE>>>(crowd, spare, tree, physics);
    CUDA_CHECK(cudaGetLastError());
}
