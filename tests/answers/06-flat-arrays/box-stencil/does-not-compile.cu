// Expect build-error: a name is undeclared.
// Says: is undefined
#include "cuda_check.h"
#include "heat.h"

void diffuse_on_gpu(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    int cell_count = nx * ny * depth; // FAULT
}
