#include "contacts.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int body_count = driver_int(d, "body_count");
    int *d_owners = driver_workspace(d, "owners", ON_DEVICE);
    Vec3 *d_forces = driver_workspace(d, "forces", ON_DEVICE);
    Vec3 *d_totals = driver_output(d, "totals", body_count, sizeof(Vec3), ON_DEVICE);

    driver_begin(d, "call");
    sum_pushes(d_totals, body_count, d_owners, d_forces, driver_int(d, "push_count"));
    driver_end(d);
}
