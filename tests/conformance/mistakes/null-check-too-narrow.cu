// The null test protects only the first use of a child pointer, and the next line follows it
// regardless.
#include <stdio.h>

struct Cell {
    int depth, weight;
};

__global__ void visit(Cell **kids, int *weights)
{
    Cell *kid = kids[threadIdx.x];
    if (kid)
        kid->depth = 1;
#ifdef FIXED
    weights[threadIdx.x] = kid ? kid->weight : 0;
#else
    weights[threadIdx.x] = kid->weight; // FAULT
#endif
}

int main(void)
{
    Cell cells[2] = {{0, 7}, {0, 9}}, *d_cells, **d_kids;
    int weights[4] = {0}, expected[4] = {7, 0, 9, 0}, *d_weights;
    cudaMalloc(&d_cells, sizeof cells);
    cudaMemcpy(d_cells, cells, sizeof cells, cudaMemcpyHostToDevice);
    Cell *kids[4] = {d_cells, NULL, d_cells + 1, NULL};
    cudaMalloc(&d_kids, sizeof kids);
    cudaMemcpy(d_kids, kids, sizeof kids, cudaMemcpyHostToDevice);
    cudaMalloc(&d_weights, sizeof weights);
    visit<<<1, 4>>>(d_kids, d_weights);
    cudaMemcpy(weights, d_weights, sizeof weights, cudaMemcpyDeviceToHost);
    cudaFree(d_cells);
    cudaFree(d_kids);
    cudaFree(d_weights);

    int bad = 0;
    for (int i = 0; i < 4; i++)
        if (weights[i] != expected[i])
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
