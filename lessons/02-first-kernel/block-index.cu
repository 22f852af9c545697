/* This is right for one block of threads, and wrong for two. Read block-index.md first.
 *
 * Check with:  build/bin/warpup check 02-first-kernel/block-index */
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, float frame_ms)
{
    // TODO: Give each thread of the whole grid a particle of its own.
    //       Which particle does the first thread of the second block move now?
    int i = threadIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

/* n is a positive multiple of 128. */
void fall_whole_blocks(Particle *d_particles, int n, float frame_ms)
{
    int block_count = n / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, frame_ms);
}
