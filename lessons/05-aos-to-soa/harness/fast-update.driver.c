#include "fast.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int y_start = driver_int(d, "y_start"), velocity_start = driver_int(d, "velocity_start");
    float *d_y = driver_in_out(d, "y", ON_DEVICE);
    const float *d_velocity = driver_input(d, "velocity", ON_DEVICE);

    // Only arrays that start where cudaMalloc put them are held to the tight budgets.
    driver_begin(d, y_start || velocity_start ? "shifted-frame" : "frame");
    fall_fast(d_y + y_start, d_velocity + velocity_start, driver_int(d, "n"),
              driver_float(d, "frame_ms"));
    driver_end(d);
}
