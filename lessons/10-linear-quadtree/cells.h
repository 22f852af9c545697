/* Where a node lies, and whether a query needs to look there.
 *
 * All of it is in columns and rows of the grid that made the keys. So a query and a key round in
 * the same way, and no point on the edge of a cell can be lost between them. */
#pragma once
#include <stdbool.h>

#include "points.h"

/* A node's index, and its square. The array of nodes stores no squares: a walk works them out. */
typedef struct {
    int node;
    int column, row, side;
} Cell;

/* The columns and rows that a box touches, these four included. */
typedef struct {
    int left, bottom, right, top;
} Range;

static inline HOST_DEVICE Cell root_cell(void)
{
    Cell root = {0, 0, 0, GRID_SIDE};
    return root;
}

/* One quadrant of a cell, whose node has this first_child. */
static inline HOST_DEVICE Cell child_cell(Cell parent, int first_child, int quadrant)
{
    int half = parent.side / 2;
    Cell child = {first_child + quadrant, parent.column + quadrant % 2 * half,
                  parent.row + quadrant / 2 * half, half};
    return child;
}

static inline HOST_DEVICE Range range_of(Box box, Square square)
{
    Range range = {
        grid_index(box.x0, square.x0, square.side), grid_index(box.y0, square.y0, square.side),
        grid_index(box.x1, square.x0, square.side), grid_index(box.y1, square.y0, square.side)};
    return range;
}

/* If so, no point of the cell is in the box. */
static inline HOST_DEVICE bool cell_is_outside(Cell cell, Range range)
{
    return cell.column + cell.side <= range.left || cell.column > range.right ||
           cell.row + cell.side <= range.bottom || cell.row > range.top;
}

/* If so, every point of the cell is in the box. The range's outermost columns and rows are only
 * partly in it, so they do not count. */
static inline HOST_DEVICE bool cell_is_inside(Cell cell, Range range)
{
    return range.left < cell.column && cell.column + cell.side <= range.right &&
           range.bottom < cell.row && cell.row + cell.side <= range.top;
}
