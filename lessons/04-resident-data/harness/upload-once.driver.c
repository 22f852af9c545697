#include "kit/driver.h"
#include "particles.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    float frame_ms = driver_float(d, "frame_ms");
    const Particle *particles = driver_input(d, "particles", ON_HOST);

    // From upload to download, to see that the new heights are made on the device.
    Particle *after_one = driver_output(d, "after_one_frame", n, sizeof(Particle), ON_HOST);
    driver_begin(d, "round-trip");
    Swarm *swarm = swarm_upload(particles, n);
    swarm_fall(swarm, frame_ms);
    swarm_download(swarm, after_one);
    swarm_free(swarm);
    driver_end(d);

    // One frame by itself, for the budget. What it allocates is a matter for the budget too.
    swarm = swarm_upload(particles, n);
    driver_begin(d, "frame");
    driver_keep_memory(d);
    swarm_fall(swarm, frame_ms);
    driver_end(d);

    swarm_download(swarm, driver_output(d, "downloaded_midway", n, sizeof(Particle), ON_HOST));
    for (int frame = 1; frame < driver_int(d, "frames"); frame++)
        swarm_fall(swarm, frame_ms);
    swarm_download(swarm, driver_output(d, "after_all_frames", n, sizeof(Particle), ON_HOST));
    swarm_free(swarm);
}
