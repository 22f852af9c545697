/* The sequential program that lesson 06 ports. C works out the indices here, but CUDA is C++,
 * which has no arrays whose sizes are variables. */
#include "heat.h"

static void diffuse(int nx, int ny, int nz, float next[nz][ny][nx], const float heat[nz][ny][nx],
                    float rate)
{
    for (int z = 0; z < nz; z++)
        for (int y = 0; y < ny; y++)
            for (int x = 0; x < nx; x++) {
                float here = heat[z][y][x];
                if (x == 0 || x == nx - 1 || y == 0 || y == ny - 1 || z == 0 || z == nz - 1) {
                    next[z][y][x] = here; // The faces of the box keep their heat.
                    continue;
                }
                float around = heat[z][y][x - 1] + heat[z][y][x + 1] + heat[z][y - 1][x] +
                               heat[z][y + 1][x] + heat[z - 1][y][x] + heat[z + 1][y][x];
                next[z][y][x] = here + rate * (around - 6.0f * here);
            }
}

void diffuse_on_cpu(float *next, const float *heat, int nx, int ny, int nz, float rate)
{
    if (nx > 0 && ny > 0 && nz > 0)
        diffuse(nx, ny, nz, (void *)next, (const void *)heat, rate);
}
