// Says: Give both arguments one type
#include <math.h>

__global__ void clip(double *x)
{
    x[threadIdx.x] = fmax(x[threadIdx.x], 0); // FAULT
}
