#include "census.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int n = driver_int(d, "n"), cluster_count = (n + CLUSTER_SIZE - 1) / CLUSTER_SIZE;
    const float *d_y = driver_input(d, "y", ON_DEVICE);
    float *d_means = driver_output(d, "means", cluster_count, sizeof(float), ON_DEVICE);
    driver_begin(d, "call");
    cluster_means(d_means, d_y, n);
    driver_end(d);
}
