/* The particles as a struct of arrays, and the exercises that work on one. */
#pragma once
#include <vector_types.h> // float4, for files in plain C.

#include "particles.h"

/* Particle i is element i of each array. The struct itself holds only the seven pointers. */
typedef struct {
    float *x, *y, *z, *radius, *velocity, *mass, *heat;
} ParticleArrays;

/* convert-on-device.cu: copies n >= 0 particles from one layout to the other. d_particles and the
 * seven arrays that d_arrays points to are on the device, and have room for n particles. */
C_LINKAGE void split_particles(ParticleArrays d_arrays, const Particle *d_particles, int n);
C_LINKAGE void join_particles(Particle *d_particles, ParticleArrays d_arrays, int n);

/* Two particles that may be touching, by index. */
typedef struct {
    int a, b;
} Pair;

/* original.c: the distance between the surfaces of each pair, which is negative if they overlap. */
C_LINKAGE void gaps_on_cpu(float *gaps, const Particle *particles, const Pair *pairs,
                           int pair_count);
/* float4-spheres.cu: the same on the GPU, with every array on the device. d_spheres is spare room
 * for n float4s, and starts full of rubbish. Either count may be 0. */
C_LINKAGE void gaps_on_gpu(float *d_gaps, float4 *d_spheres, ParticleArrays d_arrays, int n,
                           const Pair *d_pairs, int pair_count);

/* original.c: the joules that each particle has from its height and its velocity. */
C_LINKAGE void energies_on_cpu(float *energies, const Particle *particles, int n, float gravity);
/* zip-iterator.cu: the same on the GPU, for n >= 0. Every array is on the host. */
C_LINKAGE void energies_on_gpu(float *energies, ParticleArrays arrays, int n, float gravity);
