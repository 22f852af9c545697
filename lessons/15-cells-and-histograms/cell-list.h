/* How crowded it is round each point. cell-list.md has the formula and the rules of the grid. */
#pragma once
#include "c_linkage.h"
#include "cell_grid.h"

/* cell-list.original.c: sorts n >= 0 points, all inside the grid, by their cells. Cell c then has
 * those from starts[c] up to, but not including, starts[c + 1]. */
C_LINKAGE void make_cell_list_on_cpu(Position *points, int *starts, int n, Grid grid);

/* cell-list.original.c: sets the density at each point, by trying every pair. The grid has at least
 * 3 columns and 3 rows, and 0 < radius <= grid.side. */
C_LINKAGE void find_densities_on_cpu(float *densities, const Position *points, int n, Grid grid,
                                     float radius);

/* cell-list.cu: the same on the GPU, from points and starts as make_cell_list_on_cpu() leaves them.
 * All three arrays are on the device. */
C_LINKAGE void find_densities(float *d_densities, const Position *d_points, const int *d_starts,
                              int n, Grid grid, float radius);
