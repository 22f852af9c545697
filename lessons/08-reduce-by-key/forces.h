/* What the first exercise of lesson 08 must provide. */
#pragma once
#include <vector_types.h>

#include "contacts.h"

/* contact-forces.cu: turns contact c into pushes 2 * c, on its body a, and 2 * c + 1, on its body
 * b. A sphere has its centre in x, y and z and its radius in w. The two spheres of a contact
 * overlap. All five arrays are on the device, and contact_count may be 0. */
C_LINKAGE void list_pushes(int *d_owners, Vec3 *d_forces, const Contact *d_contacts,
                           int contact_count, const float4 *d_spheres, const Vec3 *d_velocities,
                           Material material);
