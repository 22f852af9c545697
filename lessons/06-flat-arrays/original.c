/* The sequential program that lesson 06 ports. C works out the indices here, but CUDA is C++,
 * which has no arrays whose sizes are variables. */
#include <math.h>

#include "heat.h"
#include "plate.h"
#include "table.h"
#include "trails.h"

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

float trail_length_on_cpu(const Vec3 *points, int count)
{
    float length = 0.0f;
    for (int i = 1; i < count; i++) {
        Vec3 step = vec3_subtract(points[i], points[i - 1]);
        length += sqrtf(vec3_dot(step, step));
    }
    return length;
}

void moves_on_cpu(Vec3 *moves, int *strayed, const Vec3 *now, const Vec3 *before, int n,
                  float limit)
{
    for (int i = 0; i < n; i++) {
        moves[i] = vec3_subtract(now[i], before[i]);
        strayed[i] = vec3_dot(moves[i], moves[i]) > limit * limit;
    }
}

void plate_diffuse_on_cpu(float *next, const float *heat, int nx, int ny, float rate)
{
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++) {
            int i = y * nx + x;
            if (x == 0 || x == nx - 1 || y == 0 || y == ny - 1) {
                next[i] = heat[i]; // The edges of the plate keep their heat.
                continue;
            }
            float around = heat[i - 1] + heat[i + 1] + heat[i - nx] + heat[i + nx];
            next[i] = heat[i] + rate * (around - 4.0f * heat[i]);
        }
}

void cool_rows_on_cpu(float *const *rows, const int *counts, int row_count, float factor)
{
    for (int r = 0; r < row_count; r++)
        for (int i = 0; i < counts[r]; i++)
            rows[r][i] *= factor;
}
