#include "kit/driver.h"
#include "trails.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    float limit = driver_float(d, "limit");
    const Vec3 *d_now = driver_input(d, "now", ON_DEVICE);
    const Vec3 *d_before = driver_input(d, "before", ON_DEVICE);

    Vec3 *d_moves = driver_output(d, "kernel_moves", n, sizeof(Vec3), ON_DEVICE);
    int *d_strayed = driver_output(d, "kernel_strayed", n, sizeof(int), ON_DEVICE);
    driver_begin(d, "kernel-version");
    moves_by_kernel(d_moves, d_strayed, d_now, d_before, n, limit);
    driver_end(d);

    d_moves = driver_output(d, "thrust_moves", n, sizeof(Vec3), ON_DEVICE);
    d_strayed = driver_output(d, "thrust_strayed", n, sizeof(int), ON_DEVICE);
    driver_begin(d, "thrust-version");
    moves_by_thrust(d_moves, d_strayed, d_now, d_before, n, limit);
    driver_end(d);
}
