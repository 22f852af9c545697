/* The sequential program that counting-sort.cu ports. */
#include <math.h>

#include "counting-sort.h"

/* The one of `count` columns, or rows, that stands for an index which may lie outside them. */
static int within(int index, int count)
{
    return index < 0 ? 0 : index >= count ? count - 1 : index;
}

static int cell_of(Position p, Grid grid)
{
    int row = (int)floorf(p.y / grid.side);
    int column = (int)floorf(p.x / grid.side);
    row = within(row, grid.rows);
    column = within(column, grid.columns);
    return row * grid.columns + column;
}

void sort_into_cells_on_cpu(int *starts, int *order, const Position *points, int n, Grid grid)
{
    int cell_count = grid.columns * grid.rows;
    for (int c = 0; c <= cell_count; c++)
        starts[c] = 0;
    for (int i = 0; i < n; i++)
        starts[cell_of(points[i], grid)]++;

    // Each element becomes the end of its cell. Filling the cell backwards takes it to the start.
    for (int c = 1; c <= cell_count; c++)
        starts[c] += starts[c - 1];
    for (int i = n - 1; i >= 0; i--)
        order[--starts[cell_of(points[i], grid)]] = i;
}
