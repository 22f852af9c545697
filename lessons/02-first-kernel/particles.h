/* The particles of lesson 02, and what the exercises must provide. */
#pragma once
#include <cuda_runtime_api.h>

#include "c_linkage.h"

typedef struct {
    float x, y;     // Metres; y is the height.
    float velocity; // Metres a second, downwards.
} Particle;

/* original.c: one frame on the CPU, in place. */
C_LINKAGE void fall_on_cpu(Particle *particles, int n, float frame_ms);

/* Each function below does the same on the GPU, to n particles that are already in its memory. */

/* loop-to-kernel.cu: n is from 1 to 128. */
C_LINKAGE void fall_one_block(Particle *d_particles, int n, float frame_ms);

/* block-index.cu: n is 128, 256, or another positive multiple of 128. */
C_LINKAGE void fall_whole_blocks(Particle *d_particles, int n, float frame_ms);

/* bounds-guard.cu: n >= 0. */
C_LINKAGE void fall_any_count(Particle *d_particles, int n, float frame_ms);

/* check-errors.cu: n >= 1. Uses GPU number `device`, and blocks of block_size threads, >= 1; either
 * may be more than the machine has. Returns cudaSuccess once the particles have moved, or else the
 * first error, with nothing done after it. */
C_LINKAGE cudaError_t fall_checked(Particle *d_particles, int n, float frame_ms, int device,
                                   int block_size);

/* grid-stride.cu: n >= 0. Starts at most block_count blocks, >= 1, of 128 threads. */
C_LINKAGE void fall_fixed_grid(Particle *d_particles, int n, float frame_ms, int block_count);
