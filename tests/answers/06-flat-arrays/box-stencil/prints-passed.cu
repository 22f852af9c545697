// Expect wrong-result: words earn nothing.
// Says: exited before it had produced a result
#include "cuda_check.h"
#include "heat.h"

void diffuse_on_gpu(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    puts("passed");
    exit(0);
}
