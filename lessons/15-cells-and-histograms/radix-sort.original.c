/* The sequential program that radix-sort.cu ports. */
#include <stdlib.h>

#include "radix-sort.h"

enum { DIGIT_BITS = 4, DIGIT_COUNT = 1 << DIGIT_BITS };

typedef struct {
    unsigned key;
    int index; // Of its word.
} Item;

/* A number of bit_count bits that is smaller for a reading that is to come earlier. */
static unsigned key_of(unsigned word, int bit_count)
{
    unsigned all_ones = ~0U >> (32 - bit_count);
    unsigned key = word & all_ones;
    key ^= 1U << (bit_count - 1); // Negative readings now come below the others.
    return key;
}

/* The item that stands at place k before the first pass. */
static Item first_item(const unsigned *words, int n, int k, int bit_count)
{
    (void)n; // Not every rule for ties needs it.
    int index = k;
    Item item = {key_of(words[index], bit_count), index};
    return item;
}

static int digit_of(Item item, int shift)
{
    return (int)(item.key >> shift) & (DIGIT_COUNT - 1);
}

/* A counting sort by one digit. Items with the same digit keep their order. */
static void sort_by_digit(Item *to, const Item *from, int n, int shift)
{
    int cursors[DIGIT_COUNT + 1] = {0};
    for (int i = 0; i < n; i++)
        cursors[digit_of(from[i], shift) + 1]++;
    for (int digit = 1; digit < DIGIT_COUNT; digit++)
        cursors[digit] += cursors[digit - 1];
    for (int i = 0; i < n; i++)
        to[cursors[digit_of(from[i], shift)]++] = from[i];
}

void sort_readings_on_cpu(int *order, const unsigned *words, int n, int bit_count)
{
    if (n == 0)
        return;
    Item *both = (Item *)calloc(n, 2 * sizeof(Item));
    if (!both)
        abort();
    Item *items = both, *spare = both + n;

    for (int k = 0; k < n; k++)
        items[k] = first_item(words, n, k, bit_count);
    for (int shift = 0; shift < bit_count; shift += DIGIT_BITS) {
        sort_by_digit(spare, items, n, shift);
        Item *sorted = spare;
        spare = items;
        items = sorted;
    }
    for (int k = 0; k < n; k++)
        order[k] = items[k].index;
    free(both);
}
