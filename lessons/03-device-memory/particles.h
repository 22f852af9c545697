/* The particles of lesson 03, and what the exercises must provide. */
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

/* Each of the next three runs one frame on the GPU. `particles` is an array of n >= 0 on the host,
 * and holds the moved particles when the function returns. */
C_LINKAGE void fall_in_place(Particle *particles, int n, float frame_ms);   // bytes-not-counts.cu
C_LINKAGE void upload_and_fall(Particle *particles, int n, float frame_ms); // missing-ampersand.cu
C_LINKAGE void fall_round_trip(Particle *particles, int n, float frame_ms); // copy-back.cu

/* free-once.cu: the same, for frame_count >= 0 frames. */
C_LINKAGE void fall_for_frames(Particle *particles, int n, float frame_ms, int frame_count);
