#include "kit/driver.h"
#include "particles.h"

void drive(driver *d)
{
    int n = driver_int(d, "n"), frame_count = driver_int(d, "frames");
    float frame_ms = driver_float(d, "frame_ms");
    const World *world = driver_input(d, "worlds", ON_HOST);
    Particle *d_particles = driver_in_out(d, "particles", ON_DEVICE);
    driver_begin(d, "call");
    for (int frame = 0; frame < frame_count; frame++)
        bounce_on_gpu(d_particles, n, *world, frame_ms);
    driver_end(d);

    // Outside the part: these results are meant to be made on the host.
    const Particle *start = driver_workspace(d, "particles", ON_HOST);
    Particle *predicted = driver_output(d, "predicted", n, sizeof(Particle), ON_HOST);
    for (int i = 0; i < n; i++)
        predicted[i] = predict(start[i], *world, frame_ms, frame_count);
}
