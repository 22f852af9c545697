/* What the last exercise of lesson 04 must provide, and what it may call. */
#pragma once
#include <cuda_runtime_api.h>

#include "particles.h"

/* The program that calls play: main.cu, or the check. It defines the next two functions. */
typedef struct Scene Scene;

/* Launches, in `stream`, the kernel that moves the scene's particles by one frame. */
C_LINKAGE void queue_frame(Scene *scene, cudaStream_t stream);
/* Draws the next frame from a copy of the particles in pinned memory. It keeps the host busy for a
 * while, and has finished with `picture` when it returns. */
C_LINKAGE void draw_frame(Scene *scene, const Particle *picture);

/* when-to-wait.cu: queues and draws frame_count >= 1 frames. The scene's n >= 0 particles are at
 * d_particles, and each frame is drawn as they were after that frame's kernel. */
C_LINKAGE void play(Scene *scene, const Particle *d_particles, int n, int frame_count);

/* bounce_in_stream.cu: the launch behind queue_frame. */
C_LINKAGE void bounce_in_stream(Particle *d_particles, int n, World world, float frame_ms,
                                cudaStream_t stream);
