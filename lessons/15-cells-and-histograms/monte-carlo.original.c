/* The sequential program that monte-carlo.cu ports. */
#include "monte-carlo.h"
#include "philox.h"

static double score_of_walk(const float *heat, Plate plate, unsigned seed, int walk)
{
    int x = plate.x, y = plate.y, step = 0;
    while (x > 0 && x < plate.width - 1 && y > 0 && y < plate.height - 1) {
        unsigned bits = random_bits(seed, walk, step++);
        x += (bits % 4 == 0) - (bits % 4 == 1);
        y += (bits % 4 == 2) - (bits % 4 == 3);
        x += x == 0; // The insulated side turns the walker back.
    }
    double temperature = heat[y * plate.width + x];
    return temperature;
}

void sum_walks_on_cpu(double *sums, const float *heat, Plate plate, unsigned seed, int n)
{
    sums[0] = sums[1] = 0;
    for (int walk = 0; walk < n; walk++) {
        double score = score_of_walk(heat, plate, seed, walk);
        sums[0] += score;
        sums[1] += score * score;
    }
}
