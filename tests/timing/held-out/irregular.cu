// Irregular work: hash probes, uneven graphs, an interpreter, permutations, maxima and checksums.
#include "../timed.h"

// Linear probing. 0 marks an empty slot.
__global__ void probe(unsigned *out, const unsigned *table, unsigned mask, unsigned key_count)
{
    unsigned key = 1 + mix(~thread_number()) % (2 * key_count), slot = mix(key) & mask, found;
    while ((found = table[slot]) && found != key)
        slot = (slot + 1) & mask;
    out[thread_number()] = found ? slot : ~0u;
}

static unsigned *make_table(unsigned slot_count, unsigned key_count)
{
    std::vector<unsigned> table(slot_count);
    for (unsigned key = 1; key <= key_count; key++) {
        unsigned slot = mix(key) % slot_count;
        while (table[slot])
            slot = (slot + 1) % slot_count;
        table[slot] = key;
    }
    return upload(table);
}

__global__ void spread_labels(unsigned *next, const unsigned *labels, const int *first,
                              const int *neighbours)
{
    int v = thread_number();
    unsigned least = labels[v];
    for (int e = first[v]; e < first[v + 1]; e++)
        least = min(least, labels[neighbours[e]]);
    next[v] = least;
}

// A program is 32 operations of three bits, each in a word. 2^shift adjacent threads run the same
// one.
__global__ void interpret(float *out, const unsigned *programs, int shift)
{
    float x = unit(thread_number());
#pragma unroll 1
    for (int step = 0; step < 32; step++)
        switch (programs[step * thread_count() + (thread_number() >> shift)] % 8) {
        case 0:
            x = sinf(x);
            break;
        case 1:
            x = expf(-x * x);
            break;
        case 2:
            x = log1pf(fabsf(x));
            break;
        case 3:
            x = sqrtf(fabsf(x) + 0.5f);
            break;
        case 4:
            x = atanf(x);
            break;
        case 5:
            x = 1 / (1 + x * x);
            break;
        case 6:
            x = erff(x);
            break;
        default:
            x = cbrtf(x + 1);
        }
    out[thread_number()] = x;
}

// Reverses the 22 bits of each index, as an FFT does.
__global__ void reverse_directly(float2 *out, const float2 *in)
{
    out[__brev(thread_number()) >> 10] = in[thread_number()];
}

__global__ void reverse_by_tile(float2 *out, const float2 *in)
{
    __shared__ float2 tile[32][33];
    unsigned lane = threadIdx.x % 32, middle = blockIdx.x;
    for (unsigned high = threadIdx.x / 32; high < 32; high += 8)
        tile[__brev(high) >> 27][lane] = in[high << 17 | middle << 5 | lane];
    __syncthreads(); // The tile is loaded.
    for (unsigned low = threadIdx.x / 32; low < 32; low += 8)
        out[__brev(low) >> 27 << 17 | __brev(middle) >> 20 << 5 | lane] = tile[lane][low];
}

// Keeps the nearest depth and its point for each pixel, by swaps or by one atomic.
template <bool SWAP>
__global__ void splat(unsigned long long *nearest, const unsigned *words, unsigned mask)
{
    unsigned word = words[thread_number()];
    unsigned long long mine = (unsigned long long)mix(word) << 32 | thread_number(),
                       *pixel = &nearest[word & mask];
    if (SWAP) {
        unsigned long long expected = ~0ull, found;
        while ((found = atomicCAS(pixel, expected, min(expected, mine))) != expected)
            expected = found;
    } else {
        atomicMin(pixel, mine);
    }
}

__device__ unsigned crc_shift(unsigned crc, int bit_count)
{
    for (int bit = 0; bit < bit_count; bit++)
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
}

template <bool TABLE> __global__ void checksum(unsigned *out, const unsigned *words, int word_count)
{
    __shared__ unsigned table[256];
    if (TABLE) {
        table[threadIdx.x] = crc_shift(threadIdx.x, 8);
        __syncthreads(); // The table is complete.
    }
    unsigned crc = ~0u;
    for (int k = 0; k < word_count; k++) {
        crc ^= words[k * thread_count() + thread_number()];
        for (int byte = 0; byte < 4; byte++)
            crc = TABLE ? crc >> 8 ^ table[crc & 255] : crc_shift(crc, 8);
    }
    out[thread_number()] = ~crc;
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20, KEYS = 900000, VERTICES = 131072;
    unsigned *d_words = random_words(2 * M), *d_out = zeros<unsigned>(M);
    unsigned *d_crowded = make_table(M, KEYS), *d_roomy = make_table(4 * M, KEYS);
    // Both graphs have eight edges a vertex on average.
    std::vector<int> first(VERTICES + 1);
    for (int v = 0; v < VERTICES; v++)
        first[v + 1] = first[v] + (v % 256 ? 4 : 1028);
    int *d_hubs = upload(first),
        *d_even = filled<int>(VERTICES + 1, [](unsigned v) { return 8 * v; });
    int *d_neighbours = filled<int>(8 * VERTICES, [](unsigned e) { return mix(e) % VERTICES; });
    float2 *d_signal = (float2 *)random_floats(8 * M), *d_reversed = zeros<float2>(4 * M);
    unsigned long long *d_nearest = zeros<unsigned long long>(M / 4);

    timed("probe/crowded", [&] { probe<<<M / 8 / 256, 256>>>(d_out, d_crowded, M - 1, KEYS); });
    timed("probe/roomy", [&] { probe<<<M / 8 / 256, 256>>>(d_out, d_roomy, 4 * M - 1, KEYS); });
    timed("labels/hubs",
          [&] { spread_labels<<<VERTICES / 256, 256>>>(d_out, d_words, d_hubs, d_neighbours); });
    timed("labels/even",
          [&] { spread_labels<<<VERTICES / 256, 256>>>(d_out, d_words, d_even, d_neighbours); });
    timed("interpret/by-thread", [&] { interpret<<<128, 128>>>((float *)d_out, d_words, 0); });
    timed("interpret/by-warp", [&] { interpret<<<128, 128>>>((float *)d_out, d_words, 5); });
    timed("bit-reversal/direct",
          [&] { reverse_directly<<<4 * M / 256, 256>>>(d_reversed, d_signal); });
    timed("bit-reversal/tiled", [&] { reverse_by_tile<<<4096, 256>>>(d_reversed, d_signal); });
    timed("splat/swaps", [&] {
        cudaMemsetAsync(d_nearest, 255, M / 4 * sizeof *d_nearest);
        splat<true><<<M / 256, 256>>>(d_nearest, d_words, M / 4 - 1);
    });
    timed("splat/minimum", [&] {
        cudaMemsetAsync(d_nearest, 255, M / 4 * sizeof *d_nearest);
        splat<false><<<M / 256, 256>>>(d_nearest, d_words, M / 4 - 1);
    });
    timed("crc/by-bit", [&] { checksum<false><<<64, 256>>>(d_out, d_words, 64); });
    timed("crc/by-table", [&] { checksum<true><<<64, 256>>>(d_out, d_words, 64); });
}
