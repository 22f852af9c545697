/* The sequential program that fused-multiply-add.cu ports. */
#include "fused-multiply-add.h"

static float squared_distance(Spot a, Spot b)
{
    float dx = a.x - b.x, dy = a.y - b.y;
    return dx * dx + dy * dy;
}

void choose_depots_on_cpu(int *chosen, const Spot *houses, int n, const Spot *depots,
                          int depot_count)
{
    for (int i = 0; i < n; i++) {
        int best = 0;
        for (int d = 1; d < depot_count; d++)
            if (squared_distance(houses[i], depots[d]) < squared_distance(houses[i], depots[best]))
                best = d;
        chosen[i] = best;
    }
}
