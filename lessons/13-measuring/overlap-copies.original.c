/* The sequential program that overlap-copies.cu ports. */
#include <math.h>

#include "overlap-copies.h"

enum { CHANNEL_COUNT = 1 };

/* The loudness of sample i's microphone, so many ticks earlier. */
static float loudness(const float *samples, int i, int ticks)
{
    int at = i - ticks * CHANNEL_COUNT;
    if (at < 0)
        return 0;
    return fabsf(samples[at]);
}

void filter_samples_on_cpu(float *levels, const float *samples, int n)
{
    for (int i = 0; i < n; i++) {
        float now = loudness(samples, i, 0), last = loudness(samples, i, 1),
              earlier = loudness(samples, i, 2);
        levels[i] = (now + last + earlier) / 3;
    }
}
