/* The sequential program behind fast-histogram.cu. */
#include "fast-histogram.h"

void count_bytes_on_cpu(int *bins, const unsigned char *bytes, int n)
{
    for (int value = 0; value < BYTE_VALUES; value++)
        bins[value] = 0;
    for (int i = 0; i < n; i++)
        bins[bytes[i]]++;
}
