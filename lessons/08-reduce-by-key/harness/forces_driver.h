/* Calls list_pushes() on a trial's contacts, for the exercise and the demo. */
#pragma once
#include "forces.h"
#include "kit/driver.h"

typedef struct {
    int *d_owners;
    Vec3 *d_forces;
} listed_pushes;

static inline listed_pushes drive_list_pushes(driver *d)
{
    int contact_count = driver_int(d, "contact_count");
    Material material = {driver_float(d, "kn"), driver_float(d, "gn"), driver_float(d, "mass")};
    const Contact *d_contacts = driver_input(d, "contacts", ON_DEVICE);
    const float4 *d_spheres = driver_input(d, "spheres", ON_DEVICE);
    const Vec3 *d_velocities = driver_input(d, "velocities", ON_DEVICE);
    int *d_owners = driver_output(d, "owners", 2 * contact_count, sizeof(int), ON_DEVICE);
    Vec3 *d_forces = driver_output(d, "forces", 2 * contact_count, sizeof(Vec3), ON_DEVICE);

    driver_begin(d, "call");
    list_pushes(d_owners, d_forces, d_contacts, contact_count, d_spheres, d_velocities, material);
    driver_end(d);
    return (listed_pushes){d_owners, d_forces};
}
