#include "cell-list.h"
#include "counting-sort.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int n = driver_int(d, "n"), across = driver_int(d, "across");
    Grid grid = {across, across, 1};
    const Position *d_points = driver_input(d, "points", ON_DEVICE);
    const Position *d_listed = driver_input(d, "listed", ON_DEVICE);
    const int *d_list_starts = driver_input(d, "list_starts", ON_DEVICE);
    int *d_starts = driver_output(d, "starts", across * across + 1, sizeof(int), ON_DEVICE);
    int *d_order = driver_output(d, "order", n, sizeof(int), ON_DEVICE);
    float *d_densities = driver_output(d, "densities", n, sizeof(float), ON_DEVICE);
    driver_begin(d, "call");
    sort_into_cells(d_starts, d_order, d_points, n, grid);
    find_densities(d_densities, d_listed, d_list_starts, n, grid, grid.side);
    driver_end(d);
}
