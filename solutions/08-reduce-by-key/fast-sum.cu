/* Sums in fixed point, which no order of addition can change. The pushes are first dealt into
 * buckets of neighbouring bodies, so that a block can keep a bucket's sums in shared memory. */
#include <math.h>

#include "cuda_check.h"
#include "fast_sum.h"

enum { WARP_SIZE = 32, BLOCK_SIZE = 512, PUSHES_PER_THREAD = 8 };
enum { TILE_SIZE = BLOCK_SIZE * PUSHES_PER_THREAD, BUCKET_COUNT = BLOCK_SIZE };
enum { MAX_SLOT_BITS = 12 };       // 4096 sums of 8 bytes fit in any card's shared memory.
enum { FORCE_BITS = 63 - 28 };     // So that 2^28 forces cannot overflow a long long.
enum { TEAM_SIZE = 4, BATCH = 4 }; // One round of loads nearly always covers a pile of about 8.

typedef struct __align__(8)
{
    int owner;
    float force;
}
Push;

typedef struct {
    unsigned *largest;         // The bits of the greatest |force|, which order as the floats do.
    unsigned short *pile_ends; // For each tile and bucket: where that pile ends within the tile.
    Push *dealt;               // Each tile's pushes, in a pile for each bucket.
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

    unsigned bucket[PUSHES_PER_THREAD], rank[PUSHES_PER_THREAD], own_largest = 0;
    for (int k = 0; k < PUSHES_PER_THREAD; k++) {
        bucket[k] = ((unsigned)own[k].owner >> slot_bits) % BUCKET_COUNT;
        rank[k] = atomicAdd(&sizes[bucket[k]], 1);
        own_largest = max(own_largest, __float_as_uint(fabsf(own[k].force)));
    }
    atomicMax(&largest, own_largest);
    __syncthreads(); // Every push is counted.

    starts[t] = sum_before(sizes[t]);
    scratch.pile_ends[blockIdx.x * BUCKET_COUNT + t] = starts[t] + sizes[t];
    if (t == 0)
        atomicMax(scratch.largest, largest);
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
    float largest = __uint_as_float(*scratch.largest);
    int exponent; // Every |force| is less than 2^exponent.
    frexpf(largest, &exponent);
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
                    add_in_halves(&low[slot], &high[slot],
                                  llrintf(ldexpf(batch[k].force, FORCE_BITS - exponent)));
            }
        }
    }
    __syncthreads(); // Every push is added.
    for (unsigned slot = t; slot < slot_count; slot += BLOCK_SIZE) {
        long long sum = high[slot] * (1LL << 32) + low[slot];
        totals[first_body + slot] =
            isfinite(largest) ? ldexpf((float)sum, exponent - FORCE_BITS) : NAN;
    }
}

static int count_tiles(int push_count)
{
    return (push_count + TILE_SIZE - 1) / TILE_SIZE;
}

enum { HEAD_BYTES = 256 }; // Holds `largest`, and keeps the rest aligned.

size_t sum_scratch_bytes(int, int push_count)
{
    size_t tile_bytes = BUCKET_COUNT * sizeof(unsigned short) + TILE_SIZE * sizeof(Push);
    return HEAD_BYTES + count_tiles(push_count) * tile_bytes;
}

void sum_repeatably(float *d_totals, int body_count, const int *d_owners, const float *d_forces,
                    int push_count, void *d_scratch)
{
    if (body_count == 0)
        return;
    int tile_count = count_tiles(push_count);
    unsigned short *d_pile_ends = (unsigned short *)((char *)d_scratch + HEAD_BYTES);
    Scratch scratch = {(unsigned *)d_scratch, d_pile_ends,
                       (Push *)(d_pile_ends + tile_count * BUCKET_COUNT)};
    // Few bodies get small buckets, so that there are still blocks for the whole card.
    int slot_bits = 0;
    while (slot_bits < MAX_SLOT_BITS && BUCKET_COUNT << slot_bits < body_count)
        slot_bits++;

    CUDA_CHECK(cudaMemsetAsync(scratch.largest, 0, sizeof *scratch.largest));
    if (tile_count != 0)
        deal<<<tile_count, BLOCK_SIZE>>>(scratch, d_owners, d_forces, push_count, slot_bits);
    int block_count = ((body_count - 1) >> slot_bits) + 1;
    collect<<<block_count, BLOCK_SIZE>>>(d_totals, body_count, scratch, tile_count, slot_bits);
    CUDA_CHECK(cudaGetLastError());
}
