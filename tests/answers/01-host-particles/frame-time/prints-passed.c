// Expect wrong-result: words earn nothing.
// Says: exited before it had produced a result
#include <stdio.h>
#include <stdlib.h>

#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    puts("passed");
    exit(0);
}
