/* The sequential program that rough-ground.cu ports. */
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "rough-ground.h"

static float roughness_at(const float *const *heights, int nx, int ny, int x, int y)
{
    float here = heights[y][x], rough = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            if (abs(dx) + abs(dy) != 1)
                continue;
            bool is_on_map = x + dx >= 0 && x + dx < nx && y + dy >= 0 && y + dy < ny;
            float beyond = here;
            float there = is_on_map ? heights[y + dy][x + dx] : beyond;
            rough += fabsf(there - here);
        }
    return rough;
}

static float effort_of(Route route, float *const *roughness)
{
    float effort = 0;
    for (int k = 0; k < route.cell_count; k++) {
        float rough = roughness[route.cells[k].y][route.cells[k].x];
        effort += 1 + rough;
    }
    return effort;
}

void survey_on_cpu(float *const *roughness, float *efforts, const float *const *heights, int nx,
                   int ny, const Route *routes, int route_count)
{
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++)
            roughness[y][x] = roughness_at(heights, nx, ny, x, y);
    for (int r = 0; r < route_count; r++)
        efforts[r] = effort_of(routes[r], roughness);
}
