#include "census.h"
#include "kit/driver.h"

void drive(driver *d)
{
    const float *d_velocity = driver_input(d, "velocity", ON_DEVICE);
    float *d_total = driver_output(d, "total", 1, sizeof(float), ON_DEVICE);
    driver_begin(d, "call");
    total_energy(d_total, d_velocity, driver_int(d, "n"));
    driver_end(d);
}
