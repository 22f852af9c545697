// Two output arrays are wrapped in device_ptr, which does not own them, and are never freed.
#include <stdio.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#define N 60
#define BODIES 6

int main(void)
{
    int body[N], push[BODIES] = {0}, *d_ids, *d_push;
    for (int i = 0; i < N; i++)
        body[i] = i / (N / BODIES);
    thrust::device_vector<int> d_body(body, body + N), d_force(N, 3);
    cudaMalloc(&d_ids, N * sizeof(int));  // FAULT
    cudaMalloc(&d_push, N * sizeof(int)); // FAULT
    thrust::device_ptr<int> ids(d_ids), sums(d_push);
    thrust::reduce_by_key(d_body.begin(), d_body.end(), d_force.begin(), ids, sums);
    cudaMemcpy(push, d_push, sizeof push, cudaMemcpyDeviceToHost);
#ifdef FIXED
    cudaFree(d_ids);
    cudaFree(d_push);
#endif

    int bad = 0;
    for (int i = 0; i < BODIES; i++)
        if (push[i] != 3 * N / BODIES)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
