// A vector of object pointers is moved into a device_vector, but the objects stay on the host.
#include <stdio.h>
#include <thrust/device_vector.h>
#include <vector>
#define N 32

struct Vertex {
    int x, y;
};

__global__ void manhattan(Vertex **list, int *dist)
{
    Vertex *v = list[threadIdx.x];
    dist[threadIdx.x] = v->x + v->y; // FAULT
}

int main(void)
{
    std::vector<Vertex> store(N);
    std::vector<Vertex *> list(N);
    for (int i = 0; i < N; i++) {
        store[i].x = i;
        store[i].y = 2 * i;
    }
#ifdef FIXED
    thrust::device_vector<Vertex> d_store(store.begin(), store.end());
    for (int i = 0; i < N; i++)
        list[i] = d_store.data().get() + i;
#else
    for (int i = 0; i < N; i++)
        list[i] = &store[i];
#endif
    thrust::device_vector<Vertex *> d_list(list.begin(), list.end()); // FAULT
    int dist[N] = {0}, *d_dist;
    cudaMalloc(&d_dist, sizeof dist);
    manhattan<<<1, N>>>(d_list.data().get(), d_dist); // FAULT
    cudaMemcpy(dist, d_dist, sizeof dist, cudaMemcpyDeviceToHost);
    cudaFree(d_dist);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (dist[i] != 3 * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
