/* Follows neutrons through a wall of several layers, by Monte Carlo.
 *
 *     neutron-shield WALL BATCHES NEUTRONS SEED
 *
 * WALL has a line for each layer: its thickness, how often it scatters and absorbs in a unit of
 * length, and the mass of its nuclei. Each batch has NEUTRONS neutrons. The spread between the
 * batches tells how far the results can be trusted. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"

#define PI 3.14159265358979323846
#define GOLDEN_STEP 0x9e3779b97f4a7c15ull
#define LEAST_ENERGY 0.001 // A neutron starts with 1, and stops slowing down here.
#define LEAST_WEIGHT 0.05

enum { MOST_LAYERS = 8, SLICES = 12, MOST_BATCHES = 10000, MOST_NEUTRONS = 1 << 24 };
enum { BLOCK_SIZE = 64 }; // A block keeps its place until its longest history has ended.

/* Where weight ends up. From ABSORBED on, there is one for each slice of the wall's depth. */
enum { REFLECTED, PASSED, ABSORBED, FATES = ABSORBED + SLICES };

typedef struct {
    double front, back; // Depths.
    double scatter, absorb, mass;
} Layer;

typedef struct {
    Layer layers[MOST_LAYERS];
    int layer_count;
    double thickness;
} Wall;

/* It stands for many real ones. Those that a collision absorbs are taken off its weight. */
typedef struct {
    double depth;
    double mu; // The cosine between its path and the way into the wall.
    double energy, weight;
    int layer;
    uint64_t random; // The state of its own generator.
} Neutron;

/* What one batch adds up. */
typedef struct {
    double weight[FATES];
    unsigned long long collisions;
    double depths; // Of those collisions.
} Tally;

static void fail(const char *what, const char *why)
{
    fprintf(stderr, "neutron-shield: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static Wall read_wall(const char *path)
{
    Wall wall = {{{0, 0, 0, 0, 0}}, 0, 0};
    FILE *file = fopen(path, "r");
    if (!file)
        fail(path, "cannot be opened");
    Layer next;
    double thickness;
    while (fscanf(file, "%lf %lf %lf %lf", &thickness, &next.scatter, &next.absorb, &next.mass) ==
           4) {
        if (wall.layer_count == MOST_LAYERS)
            fail(path, "has more than 8 layers");
        if (!(thickness > 0 && next.scatter > 0 && next.absorb > 0 && next.mass > 1))
            fail(path, "has a number that is not over 0, or a mass that is not over 1");
        next.front = wall.thickness;
        next.back = wall.thickness += thickness;
        wall.layers[wall.layer_count++] = next;
    }
    if (!feof(file) || wall.layer_count == 0)
        fail(path, "must have four numbers for each layer");
    fclose(file);
    return wall;
}

/* The generator SplitMix64: a counter, and a hash of it. */
__device__ uint64_t random_bits(uint64_t *state)
{
    *state += GOLDEN_STEP;
    uint64_t bits = *state;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ull;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebull;
    return bits ^ bits >> 31;
}

/* Returns a number between 0 and 1, and never either. */
__device__ double uniform(Neutron *n)
{
    return ((double)(random_bits(&n->random) >> 12) + 0.5) / (double)(1ull << 52);
}

/* The source's generator seeds the neutron's. So if a change to the wall lengthens one history,
 * all the others still get the same numbers, and two walls can be compared fairly. */
__device__ Neutron emit(uint64_t *source)
{
    Neutron n = {0, 1, 1, 1, 0, random_bits(source)};
    n.mu = sqrt(uniform(&n));
    return n;
}

/* How often the layer absorbs a neutron of that energy, in a unit of length. */
__device__ double absorption(const Layer *layer, double energy)
{
    return layer->absorb / sqrt(energy);
}

/* Bounces off a nucleus, which takes some of the energy. */
__device__ void scatter(Neutron *n, double mass)
{
    double bounce = 2 * uniform(n) - 1; // The cosine, as their centre of mass sees it.
    double after = mass * mass + 2 * mass * bounce + 1;
    double turn = (1 + mass * bounce) / sqrt(after);
    double across = sqrt(fmax((1 - n->mu * n->mu) * (1 - turn * turn), 0.0));
    n->mu = n->mu * turn + across * cos(PI * uniform(n));
    n->energy = fmax(n->energy * after / ((mass + 1) * (mass + 1)), LEAST_ENERGY);
}

/* Russian roulette. Most light neutrons are dropped, and the rest carry their weight on. */
__device__ int survives(Neutron *n)
{
    if (n->weight >= LEAST_WEIGHT)
        return 1;
    double chance = n->weight / (2 * LEAST_WEIGHT);
    n->weight /= chance;
    return uniform(n) < chance;
}

__device__ int slice_at(const Wall *wall, double depth)
{
    return (int)fmin(depth / wall->thickness * SLICES, SLICES - 1.0);
}

/* One history: from the source until the neutron leaves the wall, or is dropped. */
__device__ void follow(Neutron n, const Wall *wall, Tally *tally)
{
    unsigned long long collisions = 0; // These two go to the tally once, at the end.
    double depths = 0;
    while (n.layer >= 0 && n.layer < wall->layer_count) {
        const Layer *layer = &wall->layers[n.layer];
        double absorb = absorption(layer, n.energy), total = layer->scatter + absorb;
        n.depth -= n.mu * log(uniform(&n)) / total;
        if (n.depth < layer->front || n.depth > layer->back) {
            // It stops at the face, since the next layer has other odds.
            n.depth = n.mu < 0 ? layer->front : layer->back;
            n.layer += n.mu < 0 ? -1 : 1;
            continue;
        }
        double lost = n.weight * absorb / total;
        atomicAdd(&tally->weight[ABSORBED + slice_at(wall, n.depth)], lost);
        collisions++;
        depths += n.depth;
        n.weight -= lost;
        if (!survives(&n))
            break;
        scatter(&n, layer->mass);
    }
    if (n.layer == -1 || n.layer == wall->layer_count)
        atomicAdd(&tally->weight[n.layer == -1 ? REFLECTED : PASSED], n.weight);
    atomicAdd(&tally->collisions, collisions);
    atomicAdd(&tally->depths, depths);
}

/* A thread owns a neutron, and a row of blocks owns a batch. */
__global__ void follow_all(const Wall *wall, uint64_t seed, int n, Tally *tallies)
{
    int batch = blockIdx.y, i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i >= n)
        return;
    // The source's state only counts, so it is known after any number of neutrons.
    uint64_t source = seed + ((uint64_t)batch * n + i) * GOLDEN_STEP;
    follow(emit(&source), wall, &tallies[batch]);
}

/* Fills in the tally of each batch. */
static void transport(const Wall *wall, uint64_t seed, int batch_count, int n, Tally *tallies)
{
    Wall *d_wall;
    Tally *d_tallies;
    CUDA_CHECK(cudaMalloc(&d_wall, sizeof(Wall)));
    CUDA_CHECK(cudaMalloc(&d_tallies, batch_count * sizeof(Tally)));
    CUDA_CHECK(cudaMemcpy(d_wall, wall, sizeof(Wall), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_tallies, 0, batch_count * sizeof(Tally)));

    dim3 grid((n + BLOCK_SIZE - 1) / BLOCK_SIZE, batch_count);
    follow_all<<<grid, BLOCK_SIZE>>>(d_wall, seed, n, d_tallies);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(tallies, d_tallies, batch_count * sizeof(Tally), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_wall));
    CUDA_CHECK(cudaFree(d_tallies));
}

/* Prints the share of the weight that met one fate, and its standard error. */
static void print_share(const Tally *tallies, int batch_count, int n, int fate)
{
    double mean = 0, spread = 0;
    for (int batch = 0; batch < batch_count; batch++)
        mean += tallies[batch].weight[fate] / n / batch_count;
    for (int batch = 0; batch < batch_count; batch++) {
        double off = tallies[batch].weight[fate] / n - mean;
        spread += off * off / batch_count / (batch_count - 1);
    }
    if (fate < ABSORBED)
        printf("%s:", fate == REFLECTED ? "reflected" : "passed");
    else
        printf("absorbed in slice %d:", fate - ABSORBED + 1);
    printf(" %.11f, give or take %.11f\n", mean, sqrt(spread));
}

int main(int argc, char **argv)
{
    if (argc != 5)
        fail("usage", "neutron-shield WALL BATCHES NEUTRONS SEED");
    int batch_count = (int)strtol(argv[2], NULL, 10), n = (int)strtol(argv[3], NULL, 10);
    if (batch_count < 2 || batch_count > MOST_BATCHES || n < 1 || n > MOST_NEUTRONS)
        fail("usage", "there are 2 to 10000 batches, of 1 to 16 million neutrons");
    Wall wall = read_wall(argv[1]);

    Tally *tallies = (Tally *)calloc(batch_count, sizeof(Tally));
    if (!tallies)
        fail("calloc", "out of memory");
    transport(&wall, strtoull(argv[4], NULL, 10), batch_count, n, tallies);

    unsigned long long collisions = 0;
    double depths = 0;
    for (int batch = 0; batch < batch_count; batch++) {
        collisions += tallies[batch].collisions;
        depths += tallies[batch].depths;
    }
    printf("collisions: %llu, at a mean depth of %.11f\n", collisions,
           collisions ? depths / collisions : 0);
    for (int fate = 0; fate < FATES; fate++)
        print_share(tallies, batch_count, n, fate);
    free(tallies);
    return 0;
}
