#include "kit/driver.h"
#include "trails.h"

void drive(driver *d)
{
    int row_count = driver_int(d, "rows");
    const int *counts = (const int *)driver_input(d, "counts", ON_HOST);
    const Vec3 *points = (const Vec3 *)driver_input(d, "values", ON_HOST);
    std::vector<std::vector<Vec3>> trails(row_count);
    for (int r = 0; r < row_count; points += counts[r++])
        trails[r].assign(points, points + counts[r]);
    float *lengths = (float *)driver_output(d, "lengths", row_count, sizeof(float), ON_HOST);

    driver_begin(d, "call");
    trail_lengths_on_gpu(lengths, trails);
    driver_end(d);
}
