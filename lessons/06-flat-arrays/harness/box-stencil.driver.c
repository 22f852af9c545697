#include "heat.h"
#include "kit/driver.h"

void drive(driver *d)
{
    const float *d_heat = driver_input(d, "heat", ON_DEVICE);
    float *d_next = driver_output(d, "next", driver_int(d, "cells"), sizeof(float), ON_DEVICE);
    driver_begin(d, "step");
    diffuse_on_gpu(d_next, d_heat, driver_int(d, "nx"), driver_int(d, "ny"), driver_int(d, "nz"),
                   driver_float(d, "rate"));
    driver_end(d);
}
