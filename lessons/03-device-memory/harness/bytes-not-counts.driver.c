#include "kit/driver.h"
#include "particles.h"

void drive(driver *d)
{
    Particle *particles = driver_in_out(d, "particles", ON_HOST);
    driver_begin(d, "call");
    fall_in_place(particles, driver_int(d, "n"), driver_float(d, "frame_ms"));
    driver_end(d);
}
