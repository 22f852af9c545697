/* step_discs_on_cpu() for millions of discs. It finds the contacts with a grid of equal cells, so
 * it shares no search with the tree that it is the oracle for. */
#pragma once
#include <string.h>

#include "bench/bench.h"
#include "discs.h"

typedef struct {
    int side_limit; // The most cells along a side, which keeps their number near that of the discs.
    int *starts;    // Where each cell's discs start in sorted, with two more at the end.
    int *cells;     // Of each disc.
    int *sources;   // The disc that each of sorted is a copy of.
    Discs sorted;   // Row by row of cells. It has no forces.
} DiscGrid;

static inline DiscGrid allocate_grid(bench *b, int n)
{
    DiscGrid grid = {.side_limit = (int)sqrt(n) + 1, .sorted.count = n};
    grid.starts = bench_host(b, ((size_t)grid.side_limit * grid.side_limit + 2) * sizeof(int));
    grid.cells = bench_host(b, n * sizeof(int));
    grid.sources = bench_host(b, n * sizeof(int));
    grid.sorted.positions = bench_host(b, n * sizeof(Point));
    grid.sorted.velocities = bench_host(b, n * sizeof(Vec2));
    return grid;
}

/* A counting sort, into cells that are wider than a reach. Returns how many lie along a side. */
static inline int sort_into_grid(DiscGrid grid, Discs discs, Physics physics)
{
    Square square = find_square_on_cpu(discs.positions, discs.count);
    double width = fmax(2.001 * physics.radius, square.side / (grid.side_limit - 0.5));
    int side = (int)(square.side / width) + 1;
    memset(grid.starts, 0, ((size_t)side * side + 2) * sizeof(int));
    for (int i = 0; i < discs.count; i++) {
        Point p = discs.positions[i];
        grid.cells[i] = (int)((p.y - square.y0) / width) * side + (int)((p.x - square.x0) / width);
        grid.starts[grid.cells[i] + 2]++;
    }
    for (int cell = 0; cell < side * side; cell++)
        grid.starts[cell + 2] += grid.starts[cell + 1];
    // Filling a cell moves its entry on to the start of the next.
    for (int i = 0; i < discs.count; i++)
        grid.sources[grid.starts[grid.cells[i] + 1]++] = i;
    for (int place = 0; place < discs.count; place++) {
        grid.sorted.positions[place] = discs.positions[grid.sources[place]];
        grid.sorted.velocities[place] = discs.velocities[grid.sources[place]];
    }
    return side;
}

/* Adds to sum the pushes on disc a from discs [first, end). */
static inline Vec2 add_pushes_from(Vec2 sum, Discs discs, int a, int first, int end,
                                   Physics physics)
{
    Circle reach = reach_of(discs.positions[a], physics);
    for (int other = first; other < end; other++) {
        if (other == a || !circle_holds(reach, discs.positions[other]))
            continue;
        Vec2 push = contact_force(discs, a, other, physics);
        sum = (Vec2){sum.x + push.x, sum.y + push.y};
    }
    return sum;
}

/* The pushes on sorted disc a from its own cell and the eight round it. */
static inline Vec2 force_in_grid(DiscGrid grid, int side, int cell, int a, Physics physics)
{
    int row = cell / side, column = cell % side;
    int left = column > 0 ? column - 1 : 0, end = column + 2 < side ? column + 2 : side;
    Vec2 sum = {0, 0};
    for (int r = row > 0 ? row - 1 : 0; r <= row + 1 && r < side; r++)
        sum = add_pushes_from(sum, grid.sorted, a, grid.starts[r * side + left],
                              grid.starts[r * side + end], physics);
    return sum;
}

static inline void step_discs_in_grid(Discs discs, DiscGrid grid, Physics physics)
{
    int side = sort_into_grid(grid, discs, physics);
    for (int cell = 0; cell < side * side; cell++)
        for (int a = grid.starts[cell]; a < grid.starts[cell + 1]; a++)
            discs.forces[grid.sources[a]] = force_in_grid(grid, side, cell, a, physics);
    for (int i = 0; i < discs.count; i++)
        move_disc(discs, i, physics);
}
