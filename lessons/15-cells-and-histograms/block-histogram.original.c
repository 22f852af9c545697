/* The sequential program that block-histogram.cu ports. */
#include "block-histogram.h"

enum { NO_BIN = -1 };

/* The bin of pixel i, of the n in the photo, or NO_BIN if it is left out. */
static int bin_of(const unsigned char *photo, int n, int i, int bin_count)
{
    (void)n; // Not every layout needs it.
    int red = photo[3 * i], green = photo[3 * i + 1], blue = photo[3 * i + 2];
    if (red == 255 || green == 255 || blue == 255)
        return NO_BIN;
    int level = (red + 2 * green + blue) / 4;
    return level * bin_count / 256;
}

void count_levels_on_cpu(int *bins, int bin_count, const unsigned char *photo, int n)
{
    for (int b = 0; b < bin_count; b++)
        bins[b] = 0;
    for (int i = 0; i < n; i++) {
        int bin = bin_of(photo, n, i, bin_count);
        if (bin != NO_BIN)
            bins[bin]++;
    }
}
