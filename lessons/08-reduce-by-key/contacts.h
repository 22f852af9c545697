/* The bodies and contacts of lesson 08, and what the exercises that sum must provide. */
#pragma once
#include "c_linkage.h"
#include "vec3.h"

/* A sphere, as the original keeps it. */
typedef struct {
    Vec3 position; // Metres.
    float radius;  // Metres.
    Vec3 velocity; // Metres a second.
} Body;

/* Two bodies that overlap. */
typedef struct {
    int a, b;
} Contact;

/* What all the bodies have in common. */
typedef struct {
    float kn;   // The spring: newtons for each metre of overlap.
    float gn;   // The damper: per second.
    float mass; // Of one body, in kilograms.
} Material;

/* original.c: what the original's bodies are made of. */
C_LINKAGE const Material rubber;

/* original.c: the force on a, in newtons, from its contact with b. */
C_LINKAGE Vec3 contact_force_on_cpu(const Body *a, const Body *b, Material material);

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

/* sum-with-cub.cu: as sum_pushes(), but the pushes stay as they are. */
C_LINKAGE void sum_pushes_with_cub(Vec3 *d_totals, int body_count, const int *d_owners,
                                   const Vec3 *d_forces, int push_count);

/* segmented-sum.cu: as sum_pushes_with_cub(), for pushes that are already sorted by owner. Each
 * total has the very bits that sum_pushes_on_cpu() gives. */
C_LINKAGE void sum_sorted_pushes(Vec3 *d_totals, int body_count, const int *d_owners,
                                 const Vec3 *d_forces, int push_count);

/* sum-with-atomics.cu: as sum_pushes_with_cub(), with no scratch memory. */
C_LINKAGE void sum_pushes_with_atomics(Vec3 *d_totals, int body_count, const int *d_owners,
                                       const Vec3 *d_forces, int push_count);
