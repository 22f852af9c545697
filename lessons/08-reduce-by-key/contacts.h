/* The bodies and contacts of lesson 08, and what the exercise must provide. */
#pragma once
#include "c_linkage.h"
#include "vec3.h"

/* A sphere of one kilogram. */
typedef struct {
    Vec3 position; // Metres.
    float radius;  // Metres.
    Vec3 velocity; // Metres a second.
} Body;

/* Two bodies that overlap. */
typedef struct {
    int a, b;
} Contact;

/* original.c: lists each overlapping pair once, as far as there is room. Returns how many there
 * are, which may be more than capacity. */
C_LINKAGE int find_contacts_on_cpu(Contact *contacts, int capacity, const Body *bodies,
                                   int body_count);

/* original.c: turns each contact into two pushes, equal and opposite. Push i is the force
 * forces[i], in newtons, on the body owners[i]. */
C_LINKAGE void list_pushes_on_cpu(int *owners, Vec3 *forces, const Contact *contacts,
                                  int contact_count, const Body *bodies);

/* original.c: sets totals[b] to the sum of the pushes on body b. */
C_LINKAGE void sum_pushes_on_cpu(Vec3 *totals, int body_count, const int *owners,
                                 const Vec3 *forces, int push_count);

/* sum-with-thrust.cu: the same, with all three arrays on the device. Either count may be 0.
 * d_totals holds rubbish at first. The pushes come in any order, and you may rearrange them. */
C_LINKAGE void sum_pushes(Vec3 *d_totals, int body_count, int *d_owners, Vec3 *d_forces,
                          int push_count);
