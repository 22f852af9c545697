#include "forces_driver.h"

void drive(driver *d)
{
    int body_count = driver_int(d, "body_count");
    listed_pushes listed = drive_list_pushes(d);
    Vec3 *d_totals = driver_output(d, "totals", body_count, sizeof(Vec3), ON_DEVICE);

    driver_begin(d, "sum");
    sum_pushes(d_totals, body_count, listed.d_owners, listed.d_forces, driver_int(d, "push_count"));
    driver_end(d);
}
