#include "kit/driver.h"
#include "particles.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    const World *worlds = driver_input(d, "worlds", ON_HOST);
    Particle *d_particles = driver_in_out(d, "particles", ON_DEVICE);

    // Nothing waits between the two worlds: the second must not reach frames queued in the first.
    driver_begin(d, "run");
    for (int k = 0; k < 2; k++) {
        world_set(worlds[k]);
        for (int frame = 0; frame < driver_int(d, "frames") / 2; frame++)
            world_step(d_particles, n, driver_float(d, "frame_ms"));
    }
    driver_end(d);
}
