/* The sequential program that cell-list.cu ports, and what makes its input. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cell-list.h"

static int cell_number(int column, int row, Grid grid)
{
    return row * grid.columns + column;
}

/* The size of a gap along an axis that wraps round after `period`, by the shorter way. */
static float shorter_way(float gap, float period)
{
    float direct = fabsf(gap);
    return direct < period - direct ? direct : period - direct;
}

/* What point b adds to the density at point a. */
static float weight(Position a, Position b, Grid grid, float radius)
{
    float dx = shorter_way(a.x - b.x, (float)grid.columns * grid.side);
    float dy = a.y - b.y;
    float squared = dx * dx + dy * dy;
    if (squared >= radius * radius)
        return 0;
    float q = sqrtf(squared) / radius;
    return 1 - q * q;
}

void find_densities_on_cpu(float *densities, const Position *points, int n, Grid grid, float radius)
{
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++)
            sum += weight(points[i], points[j], grid, radius);
        densities[i] = sum;
    }
}

static int home_cell(Position p, Grid grid)
{
    return cell_number((int)(p.x / grid.side), (int)(p.y / grid.side), grid);
}

/* A counting sort, which moves the points themselves. */
void make_cell_list_on_cpu(Position *points, int *starts, int n, Grid grid)
{
    int cell_count = grid.columns * grid.rows;
    memset(starts, 0, (cell_count + 1) * sizeof(int));
    if (n == 0)
        return;
    Position *unsorted = (Position *)malloc(n * sizeof(Position));
    if (!unsorted)
        abort();
    memcpy(unsorted, points, n * sizeof(Position));

    for (int i = 0; i < n; i++)
        starts[home_cell(unsorted[i], grid)]++;
    for (int c = 1; c <= cell_count; c++)
        starts[c] += starts[c - 1];
    for (int i = n - 1; i >= 0; i--)
        points[--starts[home_cell(unsorted[i], grid)]] = unsorted[i];
    free(unsorted);
}
