#include "kit/driver.h"
#include "points.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    const Point *d_points = driver_input(d, "points", ON_DEVICE);
    unsigned *d_keys = driver_output(d, "keys", n, sizeof(unsigned), ON_DEVICE);
    int *d_order = driver_output(d, "order", n, sizeof(int), ON_DEVICE);

    driver_begin(d, "call");
    Square square = make_sorted_keys(d_keys, d_order, d_points, n);
    driver_end(d);
    driver_result(d, "square", &square, 1, sizeof square, ON_HOST);
}
