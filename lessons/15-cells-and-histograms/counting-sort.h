/* Points grouped by the cells of a grid. counting-sort.md tells which cell a point is in. */
#pragma once
#include "c_linkage.h"
#include "cell_grid.h"

/* counting-sort.original.c: lists the indices of n >= 0 points in `order`, cell by cell. Those of
 * cell c are from order[starts[c]] up to, but not including, order[starts[c + 1]]. So `starts` has
 * one element more than the grid has cells, and it has at least one cell. */
C_LINKAGE void sort_into_cells_on_cpu(int *starts, int *order, const Position *points, int n,
                                      Grid grid);

/* counting-sort.cu: the same on the GPU, where the arrays already are. The points of one cell may
 * be listed in any order. */
C_LINKAGE void sort_into_cells(int *d_starts, int *d_order, const Position *d_points, int n,
                               Grid grid);
