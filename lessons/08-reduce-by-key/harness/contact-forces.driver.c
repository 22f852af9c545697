#include "forces_driver.h"

void drive(driver *d)
{
    drive_list_pushes(d);
}
