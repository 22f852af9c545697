/* Lets water fall in a tank, by smoothed particle hydrodynamics (SPH).
 *
 *     dam-break IN STEPS OUT
 *
 * IN has the tank's width and height and the number of particles, and then x, y, u and v for each.
 * OUT gets those after the last step, and the density. Particles feel each other within a distance
 * of 1. At rest they lie 0.5 apart, and the density is 1. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"

#define PI 3.14159265f
#define MASS 0.25f
#define GRAVITY 1.0f
#define SOUND 10.0f // Its speed, which is what makes the water stiff.
#define VISCOSITY 0.5f
#define SOFTENING 0.05f // Two particles in one place must not divide by 0.

enum { LONGEST_SIDE = 4096, MOST_PARTICLES = 1 << 22, MOST_STEPS = 100000 };
enum { BLOCK_SIZE = 64 }; // Small, so that a few thousand particles reach many processors.

typedef struct {
    float x, y, u, v;
    float density, ax, ay;
    int next; // Another particle in the same cell, or -1.
} Particle;

/* Its cells are squares of side 1. */
typedef struct {
    int width, height;
} Tank;

static void fail(const char *what, const char *why)
{
    fprintf(stderr, "dam-break: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static void *resize(void *block, size_t size_bytes)
{
    block = realloc(block, size_bytes);
    if (!block)
        fail("realloc", "out of memory");
    return block;
}

static Particle *read_water(const char *path, Tank *tank, int *n)
{
    FILE *file = fopen(path, "r");
    if (!file)
        fail(path, "cannot be opened");
    if (fscanf(file, "%d %d %d", &tank->width, &tank->height, n) != 3 || tank->width < 1 ||
        tank->width > LONGEST_SIDE || tank->height < 1 || tank->height > LONGEST_SIDE || *n < 1 ||
        *n > MOST_PARTICLES)
        fail(path, "must begin with two sides from 1 to 4096, and a count of 1 to 4 million");
    Particle *water = (Particle *)resize(NULL, *n * sizeof(Particle));
    for (Particle *p = water; p < water + *n; p++) {
        p->density = p->ax = p->ay = 0;
        p->next = -1;
        if (fscanf(file, "%f %f %f %f", &p->x, &p->y, &p->u, &p->v) != 4)
            fail(path, "is cut short");
    }
    fclose(file);
    return water;
}

static void write_water(const char *path, const Particle *water, int n)
{
    FILE *file = fopen(path, "w");
    if (!file)
        fail(path, "cannot be opened");
    for (const Particle *p = water; p < water + n; p++)
        fprintf(file, "%.5f %.5f %.5f %.5f %.5f\n", p->x, p->y, p->u, p->v, p->density);
    if (fclose(file) != 0)
        fail(path, "cannot be written");
}

/* The walls give a little, so a particle may be outside. It then counts as in the nearest cell. */
__device__ int cell_along(float place, int cell_count)
{
    return (int)fminf(fmaxf(place, 0), cell_count - 1);
}

__device__ float distance_squared(const Particle *a, const Particle *b)
{
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

/* What a particle adds to the density at a distance r, which is at most 1. */
__device__ float smear(float r)
{
    return MASS * 4 / PI * (1 - r * r) * (1 - r * r) * (1 - r * r);
}

__device__ float pressure(float density)
{
    return SOUND * SOUND * fmaxf(density - 1, 0);
}

/* The acceleration that b gives a, as a multiple of the vector from b to a. */
__device__ float repulsion(const Particle *a, const Particle *b, float r)
{
    float parting = (a->u - b->u) * (a->x - b->x) + (a->v - b->v) * (a->y - b->y);
    float friction = -VISCOSITY * SOUND * fminf(parting, 0) / (r * r + SOFTENING);
    float push = pressure(a->density) / (a->density * a->density) +
                 pressure(b->density) / (b->density * b->density) +
                 friction / (a->density + b->density);
    return MASS * push * 30 / PI * (1 - r) * (1 - r) / (r + SOFTENING);
}

/* The acceleration that the two walls across one axis give. */
__device__ float from_walls(float place, float speed, int side)
{
    float depth = place - fminf(fmaxf(place, 0.25f), side - 0.25f);
    return -4 * SOUND * SOUND * depth - 4 * SOUND * fabsf(depth) * speed;
}

/* The longest step that is safe for this particle. */
__device__ float safe_step(const Particle *p)
{
    float speed = sqrtf(p->u * p->u + p->v * p->v), force = sqrtf(p->ax * p->ax + p->ay * p->ay);
    return 0.25f / (SOUND + speed + sqrtf(force));
}

__device__ void advance(Particle *p, float dt)
{
    p->u += p->ax * dt;
    p->v += p->ay * dt;
    p->x += p->u * dt;
    p->y += p->v * dt;
}

/* In each kernel a thread owns a particle, and writes to no other. */
__global__ void join_lists(Particle *water, int n, Tank tank, int *heads)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i >= n)
        return;
    int column = cell_along(water[i].x, tank.width), row = cell_along(water[i].y, tank.height);
    water[i].next = atomicExch(&heads[row * tank.width + column], i);
}

/* Calls visit(b, r) for each particle b at a distance r under 1 from a. That includes a itself. */
template <class Visit>
__device__ void visit_neighbours(const Particle *a, const Particle *water, Tank tank,
                                 const int *heads, Visit visit)
{
    int column = cell_along(a->x, tank.width), row = cell_along(a->y, tank.height);
    for (int y = max(row - 1, 0); y <= min(row + 1, tank.height - 1); y++)
        for (int x = max(column - 1, 0); x <= min(column + 1, tank.width - 1); x++)
            for (int j = heads[y * tank.width + x]; j >= 0; j = water[j].next) {
                float squared = distance_squared(a, &water[j]);
                if (squared < 1)
                    visit(&water[j], sqrtf(squared));
            }
}

__global__ void sum_densities(Particle *water, int n, Tank tank, const int *heads)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i >= n)
        return;
    float density = 0;
    visit_neighbours(&water[i], water, tank, heads,
                     [&](const Particle *, float r) { density += smear(r); });
    water[i].density = density;
}

__global__ void sum_forces(Particle *water, int n, Tank tank, const int *heads, float *dt)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i >= n)
        return;
    Particle *a = &water[i];
    float ax = from_walls(a->x, a->u, tank.width);
    float ay = from_walls(a->y, a->v, tank.height) - GRAVITY;
    visit_neighbours(a, water, tank, heads, [&](const Particle *b, float r) {
        float push = repulsion(a, b, r);
        ax += push * (a->x - b->x);
        ay += push * (a->y - b->y);
    });
    a->ax = ax;
    a->ay = ay;
    // There is no atomicMin for floats, but positive ones are in the same order as their bits.
    atomicMin((int *)dt, __float_as_int(safe_step(a)));
}

__global__ void move(Particle *water, int n, const float *dt)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i < n)
        advance(&water[i], *dt);
}

/* Moves the water, and fills in how long each step was. */
static void simulate(Particle *water, int n, Tank tank, float *dts, int step_count)
{
    size_t heads_bytes = tank.width * tank.height * sizeof(int);
    Particle *d_water;
    int *d_heads;
    float *d_dts;
    CUDA_CHECK(cudaMalloc(&d_water, n * sizeof(Particle)));
    CUDA_CHECK(cudaMalloc(&d_heads, heads_bytes));
    CUDA_CHECK(cudaMalloc(&d_dts, step_count * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_water, water, n * sizeof(Particle), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_dts, 0x7f, step_count * sizeof(float))); // Each is then 3e38.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    for (int step = 0; step < step_count; step++) {
        CUDA_CHECK(cudaMemset(d_heads, 0xff, heads_bytes)); // Each is then -1.
        join_lists<<<block_count, BLOCK_SIZE>>>(d_water, n, tank, d_heads);
        sum_densities<<<block_count, BLOCK_SIZE>>>(d_water, n, tank, d_heads);
        sum_forces<<<block_count, BLOCK_SIZE>>>(d_water, n, tank, d_heads, d_dts + step);
        move<<<block_count, BLOCK_SIZE>>>(d_water, n, d_dts + step);
    }
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(water, d_water, n * sizeof(Particle), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(dts, d_dts, step_count * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_water));
    CUDA_CHECK(cudaFree(d_heads));
    CUDA_CHECK(cudaFree(d_dts));
}

int main(int argc, char **argv)
{
    if (argc != 4)
        fail("usage", "dam-break IN STEPS OUT");
    int n, step_count = (int)strtol(argv[2], NULL, 10);
    if (step_count < 1 || step_count > MOST_STEPS)
        fail("usage", "there are 1 to 100000 steps");
    Tank tank;
    Particle *water = read_water(argv[1], &tank, &n);

    float *dts = (float *)resize(NULL, step_count * sizeof(float));
    simulate(water, n, tank, dts, step_count);

    for (int step = 0; step < step_count; step++)
        printf("step %d: dt %.7f\n", step + 1, dts[step]);
    write_water(argv[3], water, n);
    free(dts);
    free(water);
    return 0;
}
