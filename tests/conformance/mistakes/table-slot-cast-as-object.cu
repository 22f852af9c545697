// The kernel casts the address of a table slot to an object and overwrites the pointers that are
// freed later.
#include <stdio.h>
#define N 4

struct Leaf {
    int label;
};

__global__ void label_leaves(void **table)
{
#ifdef FIXED
    Leaf *leaf = (Leaf *)table[threadIdx.x];
#else
    Leaf *leaf = (Leaf *)&table[threadIdx.x];
#endif
    leaf->label = 41 + threadIdx.x; // FAULT
}

int main(void)
{
    void *table[N], **d_table;
    Leaf leaves[N];
    for (int i = 0; i < N; i++) {
        cudaMalloc(&table[i], sizeof(Leaf)); // FAULT
        cudaMemset(table[i], 0, sizeof(Leaf));
    }
    cudaMalloc(&d_table, sizeof table);
    cudaMemcpy(d_table, table, sizeof table, cudaMemcpyHostToDevice);
    label_leaves<<<1, N>>>(d_table);
    for (int i = 0; i < N; i++)
        cudaMemcpy(&leaves[i], table[i], sizeof(Leaf), cudaMemcpyDeviceToHost);
    cudaMemcpy(table, d_table, sizeof table, cudaMemcpyDeviceToHost);
    for (int i = 0; i < N; i++)
        cudaFree(table[i]); // FAULT
    cudaFree(d_table);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (leaves[i].label != 41 + i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
