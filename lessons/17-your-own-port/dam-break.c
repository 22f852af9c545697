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

#define PI 3.14159265f
#define MASS 0.25f
#define GRAVITY 1.0f
#define SOUND 10.0f // Its speed, which is what makes the water stiff.
#define VISCOSITY 0.5f
#define SOFTENING 0.05f // Two particles in one place must not divide by 0.

enum { LONGEST_SIDE = 4096, MOST_PARTICLES = 1 << 22, MOST_STEPS = 100000 };

typedef struct {
    float x, y, u, v;
    float density, ax, ay;
    int next; // Another particle in the same cell, or -1.
} Particle;

/* Its cells are squares of side 1. */
typedef struct {
    int width, height;
} Tank;

/* Every two particles that feel each other, once. */
typedef struct {
    int (*items)[2];
    size_t count, capacity;
} Pairs;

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
static int cell_along(float place, int cell_count)
{
    return (int)fminf(fmaxf(place, 0), cell_count - 1);
}

static float distance_squared(const Particle *a, const Particle *b)
{
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

/* What a particle adds to the density at a distance r, which is at most 1. */
static float smear(float r)
{
    return MASS * 4 / PI * (1 - r * r) * (1 - r * r) * (1 - r * r);
}

static float pressure(float density)
{
    return SOUND * SOUND * fmaxf(density - 1, 0);
}

/* The acceleration that b gives a, as a multiple of the vector from b to a. */
static float repulsion(const Particle *a, const Particle *b, float r)
{
    float parting = (a->u - b->u) * (a->x - b->x) + (a->v - b->v) * (a->y - b->y);
    float friction = -VISCOSITY * SOUND * fminf(parting, 0) / (r * r + SOFTENING);
    float push = pressure(a->density) / (a->density * a->density) +
                 pressure(b->density) / (b->density * b->density) +
                 friction / (a->density + b->density);
    return MASS * push * 30 / PI * (1 - r) * (1 - r) / (r + SOFTENING);
}

/* The acceleration that the two walls across one axis give. */
static float from_walls(float place, float speed, int side)
{
    float depth = place - fminf(fmaxf(place, 0.25f), side - 0.25f);
    return -4 * SOUND * SOUND * depth - 4 * SOUND * fabsf(depth) * speed;
}

/* The longest step that is safe for this particle. */
static float safe_step(const Particle *p)
{
    float speed = sqrtf(p->u * p->u + p->v * p->v), force = sqrtf(p->ax * p->ax + p->ay * p->ay);
    return 0.25f / (SOUND + speed + sqrtf(force));
}

static void advance(Particle *p, float dt)
{
    p->u += p->ax * dt;
    p->v += p->ay * dt;
    p->x += p->u * dt;
    p->y += p->v * dt;
}

static void add_pair(Pairs *pairs, int i, int j)
{
    if (pairs->count == pairs->capacity) {
        pairs->capacity = 2 * pairs->capacity + 1024;
        pairs->items = (int(*)[2])resize(pairs->items, pairs->capacity * sizeof *pairs->items);
    }
    pairs->items[pairs->count][0] = i;
    pairs->items[pairs->count++][1] = j;
}

/* Each particle looks around and only then joins its cell's list, so a pair is met once. */
static void find_pairs(Particle *water, int n, Tank tank, int *heads, Pairs *pairs)
{
    for (int cell = 0; cell < tank.width * tank.height; cell++)
        heads[cell] = -1;
    pairs->count = 0;
    for (int i = 0; i < n; i++) {
        int column = cell_along(water[i].x, tank.width), row = cell_along(water[i].y, tank.height);
        for (int around = 0; around < 9; around++) {
            int x = column + around % 3 - 1, y = row + around / 3 - 1;
            if (x < 0 || x >= tank.width || y < 0 || y >= tank.height)
                continue;
            for (int j = heads[y * tank.width + x]; j >= 0; j = water[j].next)
                if (distance_squared(&water[i], &water[j]) < 1)
                    add_pair(pairs, i, j);
        }
        water[i].next = heads[row * tank.width + column];
        heads[row * tank.width + column] = i;
    }
}

static void sum_densities(Particle *water, int n, Pairs pairs)
{
    for (int i = 0; i < n; i++)
        water[i].density = smear(0);
    for (size_t k = 0; k < pairs.count; k++) {
        Particle *a = &water[pairs.items[k][0]], *b = &water[pairs.items[k][1]];
        float share = smear(sqrtf(distance_squared(a, b)));
        a->density += share;
        b->density += share;
    }
}

static void sum_forces(Particle *water, int n, Tank tank, Pairs pairs)
{
    for (Particle *p = water; p < water + n; p++) {
        p->ax = from_walls(p->x, p->u, tank.width);
        p->ay = from_walls(p->y, p->v, tank.height) - GRAVITY;
    }
    for (size_t k = 0; k < pairs.count; k++) {
        Particle *a = &water[pairs.items[k][0]], *b = &water[pairs.items[k][1]];
        float push = repulsion(a, b, sqrtf(distance_squared(a, b)));
        a->ax += push * (a->x - b->x);
        a->ay += push * (a->y - b->y);
        b->ax -= push * (a->x - b->x);
        b->ay -= push * (a->y - b->y);
    }
}

/* Moves the water, and fills in how long each step was. */
static void simulate(Particle *water, int n, Tank tank, float *dts, int step_count)
{
    int *heads = (int *)resize(NULL, tank.width * tank.height * sizeof(int));
    Pairs pairs = {NULL, 0, 0};
    for (int step = 0; step < step_count; step++) {
        find_pairs(water, n, tank, heads, &pairs);
        sum_densities(water, n, pairs);
        sum_forces(water, n, tank, pairs);
        dts[step] = INFINITY;
        for (int i = 0; i < n; i++)
            dts[step] = fminf(dts[step], safe_step(&water[i]));
        for (int i = 0; i < n; i++)
            advance(&water[i], dts[step]);
    }
    free(pairs.items);
    free(heads);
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
