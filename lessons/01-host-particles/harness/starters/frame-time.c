/* The faster the screen, the faster these particles fall. Read frame-time.md first.
 *
 * Check with:  build/bin/warpup check 01-host-particles/frame-time */
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    // TODO: Move each particle as far as it falls in this frame, which lasts frame_ms.
    //       Its velocity is in metres a second. Only y changes, and there is no ground.
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity;
}
