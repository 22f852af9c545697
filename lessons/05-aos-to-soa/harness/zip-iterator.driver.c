#include "given_arrays.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    ParticleArrays arrays = given_arrays(d, ON_HOST);
    float *energies = driver_output(d, "energies", n, sizeof(float), ON_HOST);
    driver_begin(d, "call");
    energies_on_gpu(energies, arrays, n, driver_float(d, "gravity"));
    driver_end(d);
}
