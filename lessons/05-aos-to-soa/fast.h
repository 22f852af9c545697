/* What the two optional exercises of lesson 05 must provide.
 *
 * Every array is on the device, and no two overlap. An array may be a part of a larger allocation,
 * so all that is known of its address is that it is a multiple of 4. n may be 0. */
#pragma once
#include "arrays.h"

/* fast-update.cu: one frame of fall_on_cpu, on the two arrays that it needs. */
C_LINKAGE void fall_fast(float *d_y, const float *d_velocity, int n, float frame_ms);

/* original.c: copies n particles from one layout to the other, on the host. */
C_LINKAGE void split_on_cpu(ParticleArrays arrays, const Particle *particles, int n);
C_LINKAGE void join_on_cpu(Particle *particles, ParticleArrays arrays, int n);
/* fast-convert.cu: the same on the device. */
C_LINKAGE void split_fast(ParticleArrays d_arrays, const Particle *d_particles, int n);
C_LINKAGE void join_fast(Particle *d_particles, ParticleArrays d_arrays, int n);
