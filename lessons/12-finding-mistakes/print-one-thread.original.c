/* The sequential program that print-one-thread.cu ports. */
#include "print-one-thread.h"

void darken_on_cpu(float *pixels, int nx, int ny, Lens lens)
{
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++) {
            float across = (float)(x - lens.x) * lens.pitch;
            float down = (float)(y - lens.y) * lens.pitch;
            float spread = 1 + lens.falloff * (across * across + down * down);
            pixels[y * nx + x] /= spread;
        }
}
