/* The particles of lesson 03, and what the exercise must provide. */
#pragma once
#include "c_linkage.h"

typedef struct {
    float x, y;     // Metres; y is the height.
    float velocity; // Metres a second, downwards.
} Particle;

/* original.c: one frame on the CPU, in place. */
C_LINKAGE void fall_on_cpu(Particle *particles, int n, float frame_ms);

/* unallocated-host.cu: one frame on the GPU. `before` is on the host and stays as it is.
 * Returns the n moved particles in a new host array, which the caller releases with free().
 * For n == 0 it may return NULL. */
C_LINKAGE Particle *fall_on_gpu(const Particle *before, int n, float frame_ms);
