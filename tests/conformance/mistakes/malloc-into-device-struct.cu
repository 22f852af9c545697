// cudaMalloc is asked to store its result in a member of a struct that itself lives on the device.
#include <stdio.h>
#define N 64

struct Bucket {
    int *items;
};

__global__ void fill(Bucket *b)
{
    b->items[threadIdx.x] = 3 * threadIdx.x;
}

int main(void)
{
    int items[N] = {0};
    Bucket bucket = {NULL}, *d_bucket;
    cudaMalloc(&d_bucket, sizeof(Bucket));
#ifdef FIXED
    cudaMalloc(&bucket.items, sizeof items);
    cudaMemcpy(d_bucket, &bucket, sizeof bucket, cudaMemcpyHostToDevice);
#else
    cudaMalloc(&d_bucket->items, sizeof items); // FAULT
#endif
    fill<<<1, N>>>(d_bucket);
    cudaMemcpy(&bucket, d_bucket, sizeof bucket, cudaMemcpyDeviceToHost);
    cudaMemcpy(items, bucket.items, sizeof items, cudaMemcpyDeviceToHost);
    cudaFree(bucket.items);
    cudaFree(d_bucket);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (items[i] != 3 * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
