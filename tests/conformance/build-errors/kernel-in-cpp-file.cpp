// Says: was not declared
// Says: rename it to .cu
#include <cuda_runtime.h>
__global__ void mark(int *out) { out[threadIdx.x] = 1; } // FAULT
void run(int *d_out) { mark<<<1, 32>>>(d_out); }
