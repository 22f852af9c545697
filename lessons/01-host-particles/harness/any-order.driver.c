#include "kit/driver.h"
#include "particles.h"

void drive(driver *d)
{
    const Particle *before = driver_input(d, "before", ON_HOST);
    Particle *after = driver_output(d, "after", driver_int(d, "n"), sizeof(Particle), ON_HOST);
    const int *order = driver_input(d, "order", ON_HOST);
    driver_begin(d, "call");
    for (int k = 0; k < driver_int(d, "round_count"); k++)
        line_up_round(before, after, order[k], driver_float(d, "spacing"));
    driver_end(d);
}
