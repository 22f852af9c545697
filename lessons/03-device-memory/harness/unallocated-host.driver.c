#include <stdlib.h>

#include "kit/driver.h"
#include "particles.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    const Particle *before = driver_input(d, "particles", ON_HOST);
    driver_begin(d, "call");
    Particle *after = fall_on_gpu(before, n, driver_float(d, "frame_ms"));
    driver_result(d, "after", after, after ? n : 0, sizeof(Particle), ON_HOST);
    driver_end(d);

    // An answer that hands back its input is told by the judge that it changed it.
    if (after != before)
        free(after);
}
