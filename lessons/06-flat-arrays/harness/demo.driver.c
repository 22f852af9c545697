#include "heat.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int cell_count = driver_int(d, "cells");
    float *d_heat = driver_workspace(d, "heat", ON_DEVICE);
    float *d_next = driver_output(d, "after", cell_count, sizeof(float), ON_DEVICE);
    driver_begin(d, "run");
    for (int step = 0; step < driver_int(d, "steps"); step++) {
        diffuse_on_gpu(d_next, d_heat, driver_int(d, "nx"), driver_int(d, "ny"),
                       driver_int(d, "nz"), 0.125f);
        float *d_old = d_heat;
        d_heat = d_next;
        d_next = d_old;
    }
    driver_result(d, "after", d_heat, cell_count, sizeof(float), ON_DEVICE);
    driver_end(d);
}
