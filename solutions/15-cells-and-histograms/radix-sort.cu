/* A radix sort: for each digit, a counting sort whose tickets go in the order of the items. */
#include "cuda_check.h"
#include "primitives/primitives.h"
#include "radix-sort.h"

enum { DIGIT_BITS = 4, DIGIT_COUNT = 1 << DIGIT_BITS };
enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };

typedef struct {
    unsigned key;
    int index; // Of its word.
} Item;

/* A number of bit_count bits that is smaller for a reading that is to come earlier. */
static __device__ unsigned key_of(unsigned word, int bit_count)
{
    unsigned all_ones = ~0U >> (32 - bit_count);
    unsigned key = word & all_ones;
    key ^= 1U << (bit_count - 1); // Negative readings now come below the others.
    return key;
}

/* The item that stands at place k before the first pass. */
static __device__ Item first_item(const unsigned *words, int n, int k, int bit_count)
{
    int index = k;
    Item item = {key_of(words[index], bit_count), index};
    return item;
}

static __device__ int digit_of(Item item, int shift)
{
    return (int)(item.key >> shift) & (DIGIT_COUNT - 1);
}

/* Where the table counts the items with this digit in item i's warp. All the warps of one digit
 * come before any of the next, since that is the order of their places. */
static __device__ int entry_of(int digit, int i, int warp_count)
{
    return digit * warp_count + i / WARP_SIZE;
}

static __global__ void make_items(Item *items, const unsigned *words, int n, int bit_count)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n)
        items[k] = first_item(words, n, k, bit_count);
}

static __global__ void count_digits(int *table, int warp_count, const Item *from, int n, int shift)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&table[entry_of(digit_of(from[i], shift), i, warp_count)], 1);
}

/* Thread i moves item i. The table has been scanned. */
static __global__ void place_items(Item *to, const int *table, int warp_count, const Item *from,
                                   int n, int shift)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // Spare lanes join in the match. They are above every real lane, so they add to no ticket.
    Item item = i < n ? from[i] : Item{};
    int digit = digit_of(item, shift);
    unsigned same_digit = __match_any_sync(0xffffffff, digit);
    unsigned lanes_below = (1U << (threadIdx.x % WARP_SIZE)) - 1;
    int ticket = __popc(same_digit & lanes_below);
    if (i < n)
        to[table[entry_of(digit, i, warp_count)] + ticket] = item;
}

static __global__ void list_indices(int *order, const Item *items, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n)
        order[k] = items[k].index;
}

void sort_readings(int *d_order, const unsigned *d_words, int n, int bit_count)
{
    if (n == 0)
        return; // A launch of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    int warp_count = (n + WARP_SIZE - 1) / WARP_SIZE, entry_count = DIGIT_COUNT * warp_count;
    Item *d_items, *d_spare;
    int *d_table;
    CUDA_CHECK(cudaMalloc(&d_items, n * sizeof(Item)));
    CUDA_CHECK(cudaMalloc(&d_spare, n * sizeof(Item)));
    CUDA_CHECK(cudaMalloc(&d_table, entry_count * sizeof(int)));

    make_items<<<block_count, BLOCK_SIZE>>>(d_items, d_words, n, bit_count);
    CUDA_CHECK(cudaGetLastError());
    for (int shift = 0; shift < bit_count; shift += DIGIT_BITS) {
        CUDA_CHECK(cudaMemset(d_table, 0, entry_count * sizeof(int)));
        count_digits<<<block_count, BLOCK_SIZE>>>(d_table, warp_count, d_items, n, shift);
        CUDA_CHECK(cudaGetLastError());
        device_exclusive_scan(d_table, d_table, entry_count);
        place_items<<<block_count, BLOCK_SIZE>>>(d_spare, d_table, warp_count, d_items, n, shift);
        CUDA_CHECK(cudaGetLastError());
        Item *d_sorted = d_spare;
        d_spare = d_items;
        d_items = d_sorted;
    }
    list_indices<<<block_count, BLOCK_SIZE>>>(d_order, d_items, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_items));
    CUDA_CHECK(cudaFree(d_spare));
    CUDA_CHECK(cudaFree(d_table));
}
