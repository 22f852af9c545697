/* A particle's fields by number, so that judges and drivers can loop over them. */
#pragma once
#include "arrays.h"

enum { FIELD_COUNT = sizeof(Particle) / sizeof(float) };

/* Also the names of the seven arrays of a trial. */
static inline const char *field_name(int field)
{
    static const char *const names[] = {"x", "y", "z", "radius", "velocity", "mass", "heat"};
    return names[field];
}

static inline float field_of(const Particle *p, int field)
{
    const float values[] = {p->x, p->y, p->z, p->radius, p->velocity, p->mass, p->heat};
    return values[field];
}

static inline ParticleArrays arrays_of(float *const fields[FIELD_COUNT])
{
    return (ParticleArrays){fields[0], fields[1], fields[2], fields[3],
                            fields[4], fields[5], fields[6]};
}
