// The host formats a string that lives in device memory.
#include <stdio.h>

__global__ void spell(char *text)
{
    text[threadIdx.x] = threadIdx.x < 5 ? 'a' + threadIdx.x : 0;
}

int main(void)
{
    char text[6], line[32], *d_text;
    cudaMalloc(&d_text, sizeof text);
    spell<<<1, 6>>>(d_text);
    cudaMemcpy(text, d_text, sizeof text, cudaMemcpyDeviceToHost);
#ifdef FIXED
    snprintf(line, sizeof line, "[%s]", text);
#else
    snprintf(line, sizeof line, "[%s]", d_text); // FAULT
#endif
    cudaFree(d_text);

    int bad = line[5] != 'e';
    puts(bad ? "wrong" : "ok");
    return bad;
}
