// Needs CUDA 13.
// Says: is undefined
// Says: Call cudaDeviceSynchronize
__global__ void nothing(void)
{
}
int main(void)
{
    nothing<<<1, 1>>>();
    cudaThreadSynchronize(); // FAULT
}
