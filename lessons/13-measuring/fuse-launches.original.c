/* The sequential program that fuse-launches.cu ports. */
#include <math.h>

#include "fuse-launches.h"

enum { HEIGHT, SPEED, WEIGHT };

/* Where that field of seed i is. */
static int place_of(int field, int i, int n)
{
    return field * n + i;
}

static void blow(float *seeds, float gust, int n)
{
    for (int i = 0; i < n; i++) {
        float slip = gust - seeds[place_of(SPEED, i, n)];
        float drag = 2 * slip;
        seeds[place_of(SPEED, i, n)] += (drag - seeds[place_of(WEIGHT, i, n)]) * SEED_STEP;
    }
}

static void move(float *seeds, int n)
{
    for (int i = 0; i < n; i++) {
        float height = seeds[place_of(HEIGHT, i, n)] + seeds[place_of(SPEED, i, n)] * SEED_STEP;
        seeds[place_of(HEIGHT, i, n)] = fmaxf(height, 0);
    }
}

static void note(float *records, const float *seeds, int n)
{
    for (int i = 0; i < n; i++) {
        float record = records[i], height = seeds[place_of(HEIGHT, i, n)];
        records[i] = fmaxf(record, height);
    }
}

void fly_seeds_on_cpu(float *seeds, float *records, const float *gusts, int step_count, int n)
{
    for (int i = 0; i < n; i++)
        records[i] = seeds[place_of(HEIGHT, i, n)];
    for (int step = 0; step < step_count; step++) {
        blow(seeds, gusts[step], n);
        move(seeds, n);
        note(records, seeds, n);
    }
}
