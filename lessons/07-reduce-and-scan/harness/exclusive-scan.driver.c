#include "census.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    const int *d_counts = driver_input(d, "counts", ON_DEVICE);
    int *d_offsets = driver_output(d, "offsets", n, sizeof(int), ON_DEVICE);
    driver_begin(d, "call");
    int total = exclusive_scan(d_offsets, d_counts, n);
    driver_end(d);
    driver_result_int(d, "total", total);
}
