#include "sum_driver.h"

void drive(driver *d)
{
    drive_sum(d, sum_pushes_with_atomics);
}
