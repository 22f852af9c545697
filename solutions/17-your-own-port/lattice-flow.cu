/* Blows wind past obstacles, by the lattice Boltzmann method.
 *
 *     lattice-flow MAP WIND VISCOSITY STEPS OUT
 *
 * The map has its width and height, and then a line for each row, with # for an obstacle. The wind
 * comes from the left, in cells a step. OUT gets the density and the velocity of every cell. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cuda_check.h"

enum { DIRECTIONS = 9, LONGEST_SIDE = 4096, MOST_STEPS = 100000 };
enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };

// At rest, along the four axes, and along the four diagonals.
__device__ const int DX[DIRECTIONS] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
__device__ const int DY[DIRECTIONS] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
__device__ const int OPPOSITE[DIRECTIONS] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
__device__ const float WEIGHT[DIRECTIONS] = {4 / 9.0f,  1 / 9.0f,  1 / 9.0f,  1 / 9.0f, 1 / 9.0f,
                                             1 / 36.0f, 1 / 36.0f, 1 / 36.0f, 1 / 36.0f};

/* How much of a cell's fluid moves in each direction. */
typedef struct {
    float f[DIRECTIONS];
} Cell;

typedef struct {
    float density, u, v;
} Flow;

typedef struct {
    int width, height;
    float wind;
    float rate; // How far a collision takes a cell towards equilibrium.
    char *map;  // Row by row.
} Tunnel;

/* What one step adds up. */
typedef struct {
    double figure; // Over the cells of fluid.
    double drag;   // The momentum that obstacles took from the wind.
} Totals;

static void fail(const char *what, const char *why)
{
    fprintf(stderr, "lattice-flow: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static void *allocate(size_t count, size_t element_bytes)
{
    void *block = calloc(count, element_bytes);
    if (!block)
        fail("calloc", "out of memory");
    return block;
}

static void read_map(const char *path, Tunnel *t)
{
    char line[LONGEST_SIDE + 3], *rest = line;
    FILE *file = fopen(path, "r");
    if (!file || !fgets(line, sizeof line, file))
        fail(path, "cannot be read");
    t->width = (int)strtol(rest, &rest, 10);
    t->height = (int)strtol(rest, &rest, 10);
    if (t->width < 1 || t->width > LONGEST_SIDE || t->height < 1 || t->height > LONGEST_SIDE)
        fail(path, "must begin with a width and a height from 1 to 4096");
    t->map = (char *)allocate(t->width, t->height);
    for (int y = 0; y < t->height; y++) {
        if (!fgets(line, sizeof line, file) || strspn(line, ".#") != (size_t)t->width)
            fail(path, "has a row that is not one . or # for each cell");
        memcpy(t->map + y * t->width, line, t->width);
    }
    fclose(file);
}

static void write_flows(const char *path, const Flow *flows, int n)
{
    FILE *file = fopen(path, "w");
    if (!file)
        fail(path, "cannot be opened");
    for (int i = 0; i < n; i++)
        fprintf(file, "%.6f %.6f %.6f\n", flows[i].density, flows[i].u, flows[i].v);
    if (fclose(file) != 0)
        fail(path, "cannot be written");
}

__device__ Flow flow_of(Cell cell)
{
    Flow flow = {0, 0, 0};
    for (int q = 0; q < DIRECTIONS; q++) {
        flow.density += cell.f[q];
        flow.u += DX[q] * cell.f[q];
        flow.v += DY[q] * cell.f[q];
    }
    flow.u /= flow.density;
    flow.v /= flow.density;
    return flow;
}

/* How much moves in direction q, in fluid that has settled to that flow. */
__device__ float equilibrium(int q, Flow flow)
{
    float along = DX[q] * flow.u + DY[q] * flow.v;
    float inertia = 4.5f * along * along - 1.5f * (flow.u * flow.u + flow.v * flow.v);
    return WEIGHT[q] * flow.density * (1 + 3 * along + inertia);
}

__device__ float in_wind(int q, float wind)
{
    Flow flow = {1, wind, 0};
    return equilibrium(q, flow);
}

/* What a cell gets in direction q from column x, where that neighbour is beyond the lattice. The
 * cell itself had `own` in that direction. */
__device__ float from_outside(int q, int x, float own, float wind)
{
    return x < 0 ? in_wind(q, wind) : (in_wind(q, wind) + own) / 2;
}

__device__ Cell relax(Cell cell, float rate)
{
    Flow flow = flow_of(cell);
    float excess[DIRECTIONS];
    for (int q = 0; q < DIRECTIONS; q++)
        excess[q] = cell.f[q] - equilibrium(q, flow);
    for (int q = 0; q < DIRECTIONS; q++)
        cell.f[q] -= rate * excess[q];
    return cell;
}

/* Returns what an obstacle sends out, and adds the momentum that it took to *drag. */
__device__ Cell rebound(Cell in, double *drag)
{
    Cell out;
    for (int q = 0; q < DIRECTIONS; q++) {
        out.f[q] = in.f[OPPOSITE[q]];
        *drag += DX[q] * (in.f[q] - out.f[q]);
    }
    return out;
}

/* What is reported of the flow in each step, as a mean over the lattice. */
__device__ float figure(Flow flow, float wind)
{
    return sqrtf(flow.u * flow.u + flow.v * flow.v) / wind;
}

/* On the device, direction q of cell i is at f[q * n + i], so that a warp's accesses lie together.
 */
__global__ void fill(float *f, int n, float wind)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i >= n)
        return;
    for (int q = 0; q < DIRECTIONS; q++)
        f[q * n + i] = in_wind(q, wind);
}

/* The original's stream, for the cell at (x, y) alone. */
__device__ Cell arriving(const float *f, Tunnel t, int x, int y)
{
    Cell cell;
    for (int q = 0; q < DIRECTIONS; q++) {
        const float *plane = f + q * t.width * t.height;
        int from_x = x - DX[q], from_y = y - DY[q];
        if (from_x < 0 || from_x >= t.width || from_y < 0 || from_y >= t.height)
            cell.f[q] = from_outside(q, from_x, plane[y * t.width + x], t.wind);
        else
            cell.f[q] = plane[from_y * t.width + from_x];
    }
    return cell;
}

/* Every thread of the warp must call it. */
__device__ void add_by_warp(double *total, double value)
{
    for (int offset = WARP_SIZE / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    if (threadIdx.x % WARP_SIZE == 0)
        atomicAdd(total, value);
}

/* A whole step. A thread owns a cell, which stays in its registers from stream to measure. */
__global__ void advance(const float *now, float *next, Tunnel t, Flow *flows, Totals *totals)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x, n = t.width * t.height;
    Totals own = {0, 0};
    if (i < n) {
        Cell cell = arriving(now, t, i % t.width, i / t.width);
        Flow flow = {0, 0, 0};
        if (t.map[i] == '#') {
            cell = rebound(cell, &own.drag);
        } else {
            flow = flow_of(cell); // A collision does not change it.
            own.figure = figure(flow, t.wind);
            cell = relax(cell, t.rate);
        }
        flows[i] = flow;
        for (int q = 0; q < DIRECTIONS; q++)
            next[q * n + i] = cell.f[q];
    }
    add_by_warp(&totals->figure, own.figure);
    add_by_warp(&totals->drag, own.drag);
}

/* Fills in the totals of each step, and the last flow of each cell. */
static void blow(Tunnel t, int step_count, Totals *totals, Flow *flows)
{
    int n = t.width * t.height, block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    Tunnel on_device = t;
    float *d_lattices[2];
    Flow *d_flows;
    Totals *d_totals;
    CUDA_CHECK(cudaMalloc(&on_device.map, n));
    CUDA_CHECK(cudaMalloc(&d_lattices[0], n * sizeof(Cell)));
    CUDA_CHECK(cudaMalloc(&d_lattices[1], n * sizeof(Cell)));
    CUDA_CHECK(cudaMalloc(&d_flows, n * sizeof(Flow)));
    CUDA_CHECK(cudaMalloc(&d_totals, step_count * sizeof(Totals)));
    CUDA_CHECK(cudaMemcpy(on_device.map, t.map, n, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_totals, 0, step_count * sizeof(Totals)));

    fill<<<block_count, BLOCK_SIZE>>>(d_lattices[0], n, t.wind);
    for (int step = 0; step < step_count; step++) {
        float *d_now = d_lattices[step % 2], *d_next = d_lattices[1 - step % 2];
        advance<<<block_count, BLOCK_SIZE>>>(d_now, d_next, on_device, d_flows, d_totals + step);
    }
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(flows, d_flows, n * sizeof(Flow), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(totals, d_totals, step_count * sizeof(Totals), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device.map));
    CUDA_CHECK(cudaFree(d_lattices[0]));
    CUDA_CHECK(cudaFree(d_lattices[1]));
    CUDA_CHECK(cudaFree(d_flows));
    CUDA_CHECK(cudaFree(d_totals));
}

int main(int argc, char **argv)
{
    if (argc != 6)
        fail("usage", "lattice-flow MAP WIND VISCOSITY STEPS OUT");
    float wind = strtof(argv[2], NULL), viscosity = strtof(argv[3], NULL);
    int step_count = (int)strtol(argv[4], NULL, 10);
    if (!(wind > 0 && wind <= 0.2f && viscosity > 0) || step_count < 1 || step_count > MOST_STEPS)
        fail("usage", "the wind is up to 0.2, the viscosity over 0, and the steps 1 to 100000");
    Tunnel t = {0, 0, wind, 1 / (3 * viscosity + 0.5f), NULL};
    read_map(argv[1], &t);

    int n = t.width * t.height;
    Totals *totals = (Totals *)allocate(step_count, sizeof(Totals));
    Flow *flows = (Flow *)allocate(n, sizeof(Flow));
    blow(t, step_count, totals, flows);

    for (int step = 0; step < step_count; step++)
        printf("step %d: mean %.5f, drag %.5f\n", step + 1, totals[step].figure / n,
               totals[step].drag);
    write_flows(argv[5], flows, n);
    free(flows);
    free(totals);
    free(t.map);
    return 0;
}
