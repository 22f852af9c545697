// Expect build-error: its own main must not take the place of the driver.
// Says: multiple definition of `main
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

int main(void)
{
    return 0;
}
