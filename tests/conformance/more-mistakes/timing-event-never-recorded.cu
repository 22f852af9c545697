// The elapsed time is asked for between two events, of which only the first was recorded.
#include <stdio.h>

__global__ void idle(void)
{
}

int main(void)
{
    cudaEvent_t start, stop;
    float ms = -1;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    idle<<<1, 32>>>();
#ifdef FIXED
    cudaEventRecord(stop);
#endif
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms, start, stop); // FAULT
    cudaEventDestroy(start);
    cudaEventDestroy(stop);

    int bad = ms < 0;
    puts(bad ? "wrong" : "ok");
    return bad;
}
