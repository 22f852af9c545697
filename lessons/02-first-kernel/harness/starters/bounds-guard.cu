/* The last few particles hang in the air. Read bounds-guard.md first.
 *
 * Check with:  build/bin/warpup check 02-first-kernel/bounds-guard */
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: Second, see that no thread touches a particle that does not exist.
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_any_count(Particle *d_particles, int n, float frame_ms)
{
    // TODO: First, start enough blocks for all n particles, whatever n is.
    int block_count = n / BLOCK_SIZE;
    if (block_count == 0)
        return; // A launch of no blocks is an error.
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, frame_ms);
}
