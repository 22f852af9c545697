/* The sequential program that first-nan.cu ports. */
#include <math.h>

#include "first-nan.h"

static float score_of(const float *readings, int n, int reading_count, int i)
{
    float sum = 0, squares = 0;
    for (int k = 0; k < reading_count; k++)
        sum += readings[k * n + i];
    float mean = sum / (float)reading_count;
    for (int k = 0; k < reading_count; k++)
        squares += (readings[k * n + i] - mean) * (readings[k * n + i] - mean);
    float spread = sqrtf(squares / (float)reading_count);
    if (spread < STUCK_BELOW)
        return 0;
    return (readings[(reading_count - 1) * n + i] - mean) / spread;
}

void score_sensors_on_cpu(float *scores, const float *readings, int n, int reading_count)
{
    float total = 0;
    for (int i = 0; i < n; i++) {
        scores[i] = score_of(readings, n, reading_count, i);
        total += scores[i];
    }
    // The weather moves all the sensors at once, and that is not unusual.
    for (int i = 0; i < n; i++)
        scores[i] -= total / (float)n;
}
