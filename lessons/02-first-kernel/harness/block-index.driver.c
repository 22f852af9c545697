#include "kit/driver.h"
#include "particles.h"

void drive(driver *d)
{
    Particle *d_particles = driver_in_out(d, "particles", ON_DEVICE);
    driver_begin(d, "call");
    fall_whole_blocks(d_particles, driver_int(d, "n"), driver_float(d, "frame_ms"));
    driver_end(d);
}
