/* The driver of each exercise that sums pushes and leaves them as they are. */
#pragma once
#include "contacts.h"
#include "kit/driver.h"

typedef void push_summer(Vec3 *d_totals, int body_count, const int *d_owners, const Vec3 *d_forces,
                         int push_count);

static inline void drive_sum(driver *d, push_summer *sum)
{
    int body_count = driver_int(d, "body_count");
    const int *d_owners = driver_input(d, "owners", ON_DEVICE);
    const Vec3 *d_forces = driver_input(d, "forces", ON_DEVICE);
    Vec3 *d_totals = driver_output(d, "totals", body_count, sizeof(Vec3), ON_DEVICE);

    driver_begin(d, "call");
    sum(d_totals, body_count, d_owners, d_forces, driver_int(d, "push_count"));
    driver_end(d);
}
