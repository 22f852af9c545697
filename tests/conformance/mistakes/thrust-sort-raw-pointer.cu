// A bare device pointer makes Thrust pick its CPU sort, which then reads device memory on the host.
#include <stdio.h>
#include <thrust/device_ptr.h>
#include <thrust/sort.h>
#define N 200

int main(void)
{
    int marks[N], *d_marks;
    for (int i = 0; i < N; i++)
        marks[i] = (i * 37) % N;
    cudaMalloc(&d_marks, sizeof marks);
    cudaMemcpy(d_marks, marks, sizeof marks, cudaMemcpyHostToDevice);
#ifdef FIXED
    thrust::device_ptr<int> first(d_marks);
#else
    int *first = d_marks;
#endif
    thrust::sort(first, first + N); // FAULT
    cudaMemcpy(marks, d_marks, sizeof marks, cudaMemcpyDeviceToHost);
    cudaFree(d_marks);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (marks[i] != i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
