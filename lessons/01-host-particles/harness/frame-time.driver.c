#include "kit/driver.h"
#include "particles.h"

void drive(driver *d)
{
    Particle *particles = driver_in_out(d, "particles", ON_HOST);
    driver_begin(d, "call");
    for (int frame = 0; frame < driver_int(d, "frames"); frame++)
        fall(particles, driver_int(d, "n"), driver_float(d, "frame_ms"));
    driver_end(d);
}
