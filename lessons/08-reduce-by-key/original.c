/* The sequential program that lesson 08 ports. */
#include <math.h>

#include "contacts.h"
#include "fast_sum.h"

const Material rubber = {.kn = 2000, .gn = 20, .mass = 1};

/* Tries every pair. Lesson 10 has a better way. */
int find_contacts_on_cpu(Contact *contacts, int capacity, const Body *bodies, int body_count)
{
    int count = 0;
    for (int a = 0; a < body_count; a++) {
        for (int b = a + 1; b < body_count; b++) {
            Vec3 apart = vec3_subtract(bodies[a].position, bodies[b].position);
            float reach = bodies[a].radius + bodies[b].radius;
            if (vec3_dot(apart, apart) >= reach * reach)
                continue;
            if (count < capacity)
                contacts[count] = (Contact){a, b};
            count++;
        }
    }
    return count;
}

/* The force on a: a spring pushes the two apart, and a damper resists their closing speed. */
Vec3 contact_force_on_cpu(const Body *a, const Body *b, Material material)
{
    Vec3 apart = vec3_subtract(a->position, b->position);
    float distance = sqrtf(vec3_dot(apart, apart));
    // Bodies in the same place have no direction between them, so any will do.
    Vec3 normal = distance > 0 ? vec3_scale(apart, 1 / distance) : (Vec3){0, 1, 0};
    float overlap = a->radius + b->radius - distance;
    float parting_speed = vec3_dot(vec3_subtract(a->velocity, b->velocity), normal);
    float effective_mass = material.mass / 2;
    return vec3_scale(normal, material.kn * overlap - material.gn * effective_mass * parting_speed);
}

void list_pushes_on_cpu(int *owners, Vec3 *forces, const Contact *contacts, int contact_count,
                        const Body *bodies)
{
    for (int c = 0; c < contact_count; c++) {
        Vec3 force = contact_force_on_cpu(&bodies[contacts[c].a], &bodies[contacts[c].b], rubber);
        owners[2 * c] = contacts[c].a;
        forces[2 * c] = force;
        owners[2 * c + 1] = contacts[c].b;
        forces[2 * c + 1] = vec3_scale(force, -1);
    }
}

void sum_pushes_on_cpu(Vec3 *totals, int body_count, const int *owners, const Vec3 *forces,
                       int push_count)
{
    for (int b = 0; b < body_count; b++)
        totals[b] = (Vec3){0, 0, 0};
    for (int i = 0; i < push_count; i++)
        totals[owners[i]] = vec3_add(totals[owners[i]], forces[i]);
}

void sum_floats_on_cpu(float *totals, int body_count, const int *owners, const float *forces,
                       int push_count)
{
    for (int b = 0; b < body_count; b++)
        totals[b] = 0;
    for (int i = 0; i < push_count; i++)
        totals[owners[i]] += forces[i];
}
