/* Hands bodies and contacts to list_pushes(), for the judge and the demo. */
#pragma once
#include <math.h>

#include "contacts.h"
#include "kit/trial.h"

/* Adds the input "bodies" again, in the layout that the device wants, and their material. */
static inline void add_device_layout(trial *t, Material material)
{
    int body_count = trial_int(t, "body_count");
    const Body *bodies = trial_array(t, "bodies");
    float *sphere = trial_add_array(t, "spheres", body_count, 4 * sizeof(float));
    Vec3 *velocities = trial_add_array(t, "velocities", body_count, sizeof(Vec3));
    for (int b = 0; b < body_count; b++) {
        *sphere++ = bodies[b].position.x;
        *sphere++ = bodies[b].position.y;
        *sphere++ = bodies[b].position.z;
        *sphere++ = bodies[b].radius;
        velocities[b] = bodies[b].velocity;
    }
    trial_set_float(t, "kn", material.kn);
    trial_set_float(t, "gn", material.gn);
    trial_set_float(t, "mass", material.mass);
}

/* How far rounding may move a component of the force. The overlap is a small difference of large
 * lengths, so the error follows those, and not the force. */
static inline double force_slack(const Body *a, const Body *b, Material material)
{
    Vec3 relative_velocity = vec3_subtract(a->velocity, b->velocity);
    double speed = sqrtf(vec3_dot(relative_velocity, relative_velocity));
    return 4e-6 * ((double)material.kn * (a->radius + b->radius) +
                   (double)material.gn * material.mass * speed);
}
