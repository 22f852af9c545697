/* A trial's arrays are flat. This gives every row and every route an allocation of its own. */
#pragma once
#include <stdlib.h>
#include <string.h>

#include "rough-ground.h"

typedef void survey_function(float *const *roughness, float *efforts, const float *const *heights,
                             int nx, int ny, const Route *routes, int route_count);

static void *copy_apart(const void *from, size_t size_bytes)
{
    void *copy = size_bytes ? malloc(size_bytes) : NULL;
    if (size_bytes && !copy)
        abort();
    return copy ? memcpy(copy, from, size_bytes) : NULL;
}

/* `cells` holds the routes end to end. */
static void survey_scattered(survey_function *run, float *roughness, float *efforts,
                             const float *heights, int nx, int ny, const Cell *cells,
                             const int *lengths, int route_count)
{
    size_t row_bytes = nx * sizeof(float);
    float **from = (float **)calloc(ny, sizeof *from), **to = (float **)calloc(ny, sizeof *to);
    Route *routes = (Route *)calloc(route_count + 1, sizeof *routes);
    if (!from || !to || !routes)
        abort();
    for (int y = 0; y < ny; y++) {
        from[y] = (float *)copy_apart(heights + (size_t)y * nx, row_bytes);
        to[y] = (float *)copy_apart(roughness + (size_t)y * nx, row_bytes);
    }
    for (int r = 0; r < route_count; cells += lengths[r++]) {
        routes[r].cells = (Cell *)copy_apart(cells, lengths[r] * sizeof *cells);
        routes[r].cell_count = lengths[r];
    }

    run(to, efforts, (const float *const *)from, nx, ny, routes, route_count);

    for (int y = 0; y < ny; y++) {
        memcpy(roughness + (size_t)y * nx, to[y], row_bytes);
        free(from[y]);
        free(to[y]);
    }
    for (int r = 0; r < route_count; r++)
        free((void *)routes[r].cells);
    free(routes);
    free(to);
    free(from);
}
