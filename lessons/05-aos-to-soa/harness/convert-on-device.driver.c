#include <stdio.h>

#include "given_arrays.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    const Particle *d_particles = driver_input(d, "particles", ON_DEVICE);
    float *d_fields[FIELD_COUNT];
    for (int field = 0; field < FIELD_COUNT; field++) {
        char name[32];
        snprintf(name, sizeof name, "split.%s", field_name(field));
        d_fields[field] = driver_output(d, name, n, sizeof(float), ON_DEVICE);
    }
    driver_begin(d, "split");
    split_particles(arrays_of(d_fields), d_particles, n);
    driver_end(d);

    ParticleArrays d_arrays = given_arrays(d, ON_DEVICE);
    Particle *d_joined = driver_output(d, "joined", n, sizeof(Particle), ON_DEVICE);
    driver_begin(d, "join");
    join_particles(d_joined, d_arrays, n);
    driver_end(d);
}
