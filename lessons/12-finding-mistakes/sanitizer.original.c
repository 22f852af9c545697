/* The sequential program that sanitizer.cu ports. */
#include "sanitizer.h"

int count_peaks_on_cpu(const float *samples, int n)
{
    int count = 0;
    for (int i = 1; i < n - 1; i++)
        count += samples[i] > samples[i - 1] && samples[i] > samples[i + 1];
    return count;
}
