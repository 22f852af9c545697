#include "census.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int layer_count = driver_int(d, "layer_count");
    const float *d_y = driver_input(d, "y", ON_DEVICE);
    int *d_counts = driver_output(d, "counts", layer_count, sizeof(int), ON_DEVICE);
    driver_begin(d, "call");
    count_layers(d_counts, layer_count, d_y, driver_int(d, "n"));
    driver_end(d);
}
