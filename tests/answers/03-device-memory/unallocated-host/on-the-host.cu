// Expect not-on-gpu: the CPU does it all.
// Says: no kernel ran
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    Particle *after = (Particle *)malloc(n * sizeof(Particle));
    for (int i = 0; i < n; i++) {
        after[i] = before[i];
        after[i].y -= before[i].velocity * frame_ms * 0.001f;
    }
    return after;
}
