// Says: Unresolved extern function
// Says: into a header
__device__ int cube(int v); /* defined in b.cu */
__global__ void cubes(int *out)
{
    out[threadIdx.x] = cube(threadIdx.x); // FAULT
}
