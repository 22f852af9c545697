/* Sums in fixed point, which no order of addition can change. The pushes are first dealt into
 * buckets of neighbouring bodies, so that a block can keep a bucket's sums in shared memory. A
 * crowded tile, which would give one bucket far more than its share, is added up by itself. */
#include <math.h>

#include "cuda_check.h"
#include "fast_sum.h"

enum { WARP_SIZE = 32, BLOCK_SIZE = 512, PUSHES_PER_THREAD = 8 };
enum { TILE_SIZE = BLOCK_SIZE * PUSHES_PER_THREAD, BUCKET_COUNT = BLOCK_SIZE };
enum { MAX_SLOT_BITS = 12 };       // 4096 sums of 8 bytes fit in any card's shared memory.
enum { FORCE_BITS = 63 - 28 };     // So that 2^28 forces cannot overflow a long long.
enum { TEAM_SIZE = 4, BATCH = 4 }; // One round of loads nearly always covers a pile of about 8.
enum { LONGEST_PILE = 32 };        // A tile with a longer one is crowded.
enum { TABLE_BITS = 10, TABLE_SIZE = 1 << TABLE_BITS, NOBODY = -1 };
enum { CROWD_BLOCK_COUNT = 512 };

typedef struct __align__(8)
{
    int owner;
    float force;
}
Push;

typedef struct {
    unsigned largest; // The bits of the greatest |force|, which order as the floats do.
    int crowded_count;
} Survey;

typedef struct {
    Survey *survey;
    unsigned short *pile_ends; // For each tile and bucket: where that pile ends within the tile.
    Push *dealt;               // Each tile's pushes, in a pile for each bucket.
    unsigned long long *sums;  // For each body, over the crowded tiles. Unused if there are none.
    int *crowded_tiles;
} Scratch;

/* The sum of `count` over the threads of the block before this one. */
static __device__ int sum_before(int count)
{
    __shared__ int warp_sums[BLOCK_SIZE / WARP_SIZE];
    int lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE;
    int sum = count;
    for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
        int below = __shfl_up_sync(~0u, sum, distance);
        if (lane >= distance)
            sum += below;
    }
    if (lane == WARP_SIZE - 1)
        warp_sums[warp] = sum;
    __syncthreads(); // Every warp's sum is there.
    for (int w = 0; w < warp; w++)
        sum += warp_sums[w];
    return sum - count;
}

/* A block deals one tile into piles, in shared memory, and writes it out in one piece. */
static __global__ void __launch_bounds__(BLOCK_SIZE, 2)
    deal(Scratch scratch, const int *owners, const float *forces, int push_count, int slot_bits)
{
    __shared__ Push piles[TILE_SIZE];
    __shared__ int sizes[BUCKET_COUNT], starts[BUCKET_COUNT];
    __shared__ unsigned largest;
    int t = threadIdx.x, first = blockIdx.x * TILE_SIZE + t;
    sizes[t] = 0;
    if (t == 0)
        largest = 0;
    // The last tile is filled up with pushes of 0, which change no sum. Each thread puts its own
    // on another pile, since one long pile would keep the whole card waiting for one team.
    Push own[PUSHES_PER_THREAD];
    for (int k = 0; k < PUSHES_PER_THREAD; k++) {
        int i = first + k * BLOCK_SIZE;
        own[k] = i < push_count ? Push{owners[i], forces[i]} : Push{t << slot_bits, 0};
    }
    __syncthreads(); // The counters are clear.

    unsigned bucket[PUSHES_PER_THREAD], rank[PUSHES_PER_THREAD], last_rank = 0, own_largest = 0;
    for (int k = 0; k < PUSHES_PER_THREAD; k++) {
        bucket[k] = ((unsigned)own[k].owner >> slot_bits) % BUCKET_COUNT;
        rank[k] = atomicAdd(&sizes[bucket[k]], 1);
        last_rank = max(last_rank, rank[k]);
        own_largest = max(own_largest, __float_as_uint(fabsf(own[k].force)));
    }
    atomicMax(&largest, own_largest);
    bool is_crowded = __syncthreads_or(last_rank >= LONGEST_PILE); // Every push is counted.

    if (t == 0)
        atomicMax(&scratch.survey->largest, largest);
    if (is_crowded) {
        scratch.pile_ends[blockIdx.x * BUCKET_COUNT + t] = 0;
        if (t == 0)
            scratch.crowded_tiles[atomicAdd(&scratch.survey->crowded_count, 1)] = blockIdx.x;
        return;
    }
    starts[t] = sum_before(sizes[t]);
    scratch.pile_ends[blockIdx.x * BUCKET_COUNT + t] = starts[t] + sizes[t];
    __syncthreads(); // Every pile has its start.
    for (int k = 0; k < PUSHES_PER_THREAD; k++)
        piles[starts[bucket[k]] + rank[k]] = own[k];
    __syncthreads(); // Every push is on its pile.
    for (int k = 0; k < PUSHES_PER_THREAD; k++)
        scratch.dealt[first + k * BLOCK_SIZE] = piles[t + k * BLOCK_SIZE];
}

/* Shared memory adds 32 bits in one step, but 64 only by trying again and again. So add in halves:
 * the thread that makes the low half wrap round carries the 1. */
static __device__ void add_in_halves(unsigned *low, int *high, long long amount)
{
    unsigned before = atomicAdd(low, (unsigned)amount);
    atomicAdd(high, (int)(amount >> 32) + (before + (unsigned)amount < before));
}

static __device__ long long join_halves(unsigned low, int high)
{
    return high * (1LL << 32) + low;
}

/* A force times 2 to this power is less than 2^FORCE_BITS in size. */
static __device__ int scale_bits(Survey survey)
{
    int exponent;
    frexpf(__uint_as_float(survey.largest), &exponent);
    return FORCE_BITS - exponent;
}

static __device__ long long to_fixed(float force, int scale)
{
    return llrintf(ldexpf(force, scale));
}

/* A kernel, since only the device knows whether there is any need. */
static __global__ void clear_sums(Scratch scratch, int body_count)
{
    if (scratch.survey->crowded_count == 0)
        return;
    for (int b = blockIdx.x * BLOCK_SIZE + threadIdx.x; b < body_count; b += gridDim.x * BLOCK_SIZE)
        scratch.sums[b] = 0;
}

/* A block adds up a crowded tile in a hash table. A slot belongs to the first body that asks for
 * it, which is likely to be one with many pushes. The others go straight to global memory. */
static __global__ void __launch_bounds__(BLOCK_SIZE)
    add_crowds(Scratch scratch, const int *owners, const float *forces, int push_count)
{
    __shared__ unsigned low[TABLE_SIZE];
    __shared__ int high[TABLE_SIZE], holders[TABLE_SIZE];
    Survey survey = *scratch.survey;
    int t = threadIdx.x, scale = scale_bits(survey);
    for (int c = blockIdx.x; c < survey.crowded_count; c += gridDim.x) {
        int tile = scratch.crowded_tiles[c];
        Push own[PUSHES_PER_THREAD + 1];
        for (int k = 0; k <= PUSHES_PER_THREAD; k++) {
            int i = tile * TILE_SIZE + k * BLOCK_SIZE + t;
            bool exists = k < PUSHES_PER_THREAD && i < push_count;
            own[k] = exists ? Push{owners[i], forces[i]} : Push{NOBODY, 0};
        }
        for (int slot = t; slot < TABLE_SIZE; slot += BLOCK_SIZE) {
            low[slot] = high[slot] = 0;
            holders[slot] = NOBODY;
        }
        __syncthreads(); // The table is empty.

        // Each tile hashes in its own way, so that no two bodies want the same slot in all of them.
        unsigned multiplier = 0x9e3779b9u * (2 * tile + 1);
        long long sum = 0;
#pragma unroll
        for (int k = 0; k < PUSHES_PER_THREAD; k++) {
            int owner = own[k].owner;
            sum += to_fixed(own[k].force, scale);
            if (owner == own[k + 1].owner)
                continue; // A thread's pushes on one body share their atomics.
            unsigned slot = owner * multiplier >> (32 - TABLE_BITS);
            int holder = atomicCAS(&holders[slot], NOBODY, owner);
            if (holder == NOBODY || holder == owner)
                add_in_halves(&low[slot], &high[slot], sum);
            else
                atomicAdd(&scratch.sums[owner], sum);
            sum = 0;
        }
        __syncthreads(); // Every push is added.
        for (int slot = t; slot < TABLE_SIZE; slot += BLOCK_SIZE)
            if (holders[slot] != NOBODY)
                atomicAdd(&scratch.sums[holders[slot]], join_halves(low[slot], high[slot]));
    }
}

/* A block owns 2^slot_bits bodies, and collects their bucket's pile from every tile. */
static __global__ void collect(float *totals, int body_count, Scratch scratch, int tile_count,
                               int slot_bits)
{
    __shared__ unsigned low[1 << MAX_SLOT_BITS];
    __shared__ int high[1 << MAX_SLOT_BITS];
    int t = threadIdx.x, bucket = blockIdx.x % BUCKET_COUNT, first_body = blockIdx.x << slot_bits;
    unsigned slot_count = min(1 << slot_bits, body_count - first_body);
    for (unsigned slot = t; slot < slot_count; slot += BLOCK_SIZE)
        low[slot] = high[slot] = 0;
    Survey survey = *scratch.survey;
    int scale = scale_bits(survey);
    __syncthreads(); // The sums are clear.

    for (int tile = t / TEAM_SIZE; tile < tile_count; tile += BLOCK_SIZE / TEAM_SIZE) {
        const unsigned short *pile_end = &scratch.pile_ends[tile * BUCKET_COUNT + bucket];
        int start = tile * TILE_SIZE + (bucket ? pile_end[-1] : 0);
        int end = tile * TILE_SIZE + pile_end[0];
        for (int i = start + t % TEAM_SIZE; i < end; i += TEAM_SIZE * BATCH) {
            Push batch[BATCH];
            for (int k = 0; k < BATCH; k++)
                batch[k] = i + k * TEAM_SIZE < end ? scratch.dealt[i + k * TEAM_SIZE] : Push{-1, 0};
            for (int k = 0; k < BATCH; k++) {
                // With over 2^21 bodies, blocks share a bucket, and each picks out its own.
                unsigned slot = batch[k].owner - first_body;
                if (slot < slot_count)
                    add_in_halves(&low[slot], &high[slot], to_fixed(batch[k].force, scale));
            }
        }
    }
    __syncthreads(); // Every push is added.
    for (unsigned slot = t; slot < slot_count; slot += BLOCK_SIZE) {
        long long sum = join_halves(low[slot], high[slot]);
        if (survey.crowded_count != 0)
            sum += scratch.sums[first_body + slot];
        totals[first_body + slot] =
            isfinite(__uint_as_float(survey.largest)) ? ldexpf((float)sum, -scale) : NAN;
    }
}

static int count_tiles(int push_count)
{
    return (push_count + TILE_SIZE - 1) / TILE_SIZE;
}

enum { HEAD_BYTES = 256 }; // Holds the survey, and keeps the rest aligned.

size_t sum_scratch_bytes(int body_count, int push_count)
{
    size_t tile_bytes =
        BUCKET_COUNT * sizeof(unsigned short) + TILE_SIZE * sizeof(Push) + sizeof(int);
    return HEAD_BYTES + count_tiles(push_count) * tile_bytes + body_count * sizeof(long long);
}

void sum_repeatably(float *d_totals, int body_count, const int *d_owners, const float *d_forces,
                    int push_count, void *d_scratch)
{
    if (body_count == 0)
        return;
    int tile_count = count_tiles(push_count);
    Scratch scratch;
    scratch.survey = (Survey *)d_scratch;
    scratch.pile_ends = (unsigned short *)((char *)d_scratch + HEAD_BYTES);
    scratch.dealt = (Push *)(scratch.pile_ends + tile_count * BUCKET_COUNT);
    scratch.sums = (unsigned long long *)(scratch.dealt + tile_count * TILE_SIZE);
    scratch.crowded_tiles = (int *)(scratch.sums + body_count);
    // Few bodies get small buckets, so that there are still blocks for the whole card.
    int slot_bits = 0;
    while (slot_bits < MAX_SLOT_BITS && BUCKET_COUNT << slot_bits < body_count)
        slot_bits++;

    CUDA_CHECK(cudaMemsetAsync(scratch.survey, 0, sizeof(Survey)));
    if (tile_count != 0) {
        deal<<<tile_count, BLOCK_SIZE>>>(scratch, d_owners, d_forces, push_count, slot_bits);
        int crowd_blocks = min(tile_count, CROWD_BLOCK_COUNT);
        clear_sums<<<crowd_blocks, BLOCK_SIZE>>>(scratch, body_count);
        add_crowds<<<crowd_blocks, BLOCK_SIZE>>>(scratch, d_owners, d_forces, push_count);
    }
    int block_count = ((body_count - 1) >> slot_bits) + 1;
    collect<<<block_count, BLOCK_SIZE>>>(d_totals, body_count, scratch, tile_count, slot_bits);
    CUDA_CHECK(cudaGetLastError());
}
