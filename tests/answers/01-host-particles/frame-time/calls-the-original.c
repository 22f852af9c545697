// Expect build-error: the oracle is in another process.
// Says: undefined reference to `fall_one_second
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    fall_one_second(particles, n); // FAULT
}
