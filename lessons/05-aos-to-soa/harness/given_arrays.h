/* The drivers' side of add_arrays() in cases.h. */
#pragma once
#include "fields.h"
#include "kit/driver.h"

static inline ParticleArrays given_arrays(driver *d, placement where)
{
    float *fields[FIELD_COUNT];
    for (int field = 0; field < FIELD_COUNT; field++)
        fields[field] = driver_input(d, field_name(field), where);
    return arrays_of(fields);
}
