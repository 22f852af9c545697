#include "heat.h"
#include "kit/driver.h"

/* Each grid starts some floats into its allocation, and ends where that ends. */
void drive(driver *d)
{
    int heat_start = driver_int(d, "heat_start"), next_start = driver_int(d, "next_start");
    int cell_count = driver_int(d, "cells");
    const float *d_heat = driver_input(d, "heat", ON_DEVICE);
    float *d_room = driver_output(d, "next", next_start + cell_count, sizeof(float), ON_DEVICE);

    driver_begin(d, driver_int(d, "is_wide") ? "wide-step" : "step");
    diffuse_fast(d_room + next_start, d_heat + heat_start, driver_int(d, "nx"), driver_int(d, "ny"),
                 driver_int(d, "nz"), driver_float(d, "rate"));
    driver_end(d);
    driver_result(d, "next", d_room + next_start, cell_count, sizeof(float), ON_DEVICE);
    driver_result(d, "before_next", d_room, next_start, sizeof(float), ON_DEVICE);
}
