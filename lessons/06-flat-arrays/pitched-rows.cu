/* Somebody changed cudaMalloc to cudaMallocPitch, and little else. Read pitched-rows.md first.
 *
 * Check with:  build/bin/warpup check 06-flat-arrays/pitched-rows */
#include "cuda_check.h"
#include "plate.h"

// TODO: Return the address of the first cell of row y.
__device__ float *row_of(Plate plate, int y)
{
    return plate.d_cells + y * plate.pitch_bytes;
}

/* One thread owns one cell of `next`. */
__global__ void diffuse_plate(Plate next, Plate heat, float rate)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= heat.nx || y >= heat.ny)
        return;

    const float *row = row_of(heat, y);
    float here = row[x];
    if (x == 0 || x == heat.nx - 1 || y == 0 || y == heat.ny - 1) {
        row_of(next, y)[x] = here; // The edges of the plate keep their heat.
        return;
    }
    float around = row[x - 1] + row[x + 1] + row_of(heat, y - 1)[x] + row_of(heat, y + 1)[x];
    row_of(next, y)[x] = here + rate * (around - 4.0f * here);
}

Plate plate_create(int nx, int ny)
{
    Plate plate = {NULL, 0, nx, ny};
    CUDA_CHECK(cudaMallocPitch(&plate.d_cells, &plate.pitch_bytes, nx * sizeof(float), ny));
    return plate;
}

void plate_upload(Plate plate, const float *cells)
{
    // TODO: Put each row where the plate expects it, with one call.
    size_t size_bytes = plate.nx * plate.ny * sizeof(float);
    CUDA_CHECK(cudaMemcpy(plate.d_cells, cells, size_bytes, cudaMemcpyHostToDevice));
}

void plate_diffuse(Plate next, Plate heat, float rate)
{
    dim3 block(32, 8);
    dim3 grid((heat.nx + block.x - 1) / block.x, (heat.ny + block.y - 1) / block.y);
    diffuse_plate<<<grid, block>>>(next, heat, rate);
    CUDA_CHECK(cudaGetLastError());
}

void plate_download(float *cells, Plate plate)
{
    // TODO: Fetch the rows without their padding, with one call.
    size_t size_bytes = plate.nx * plate.ny * sizeof(float);
    CUDA_CHECK(cudaMemcpy(cells, plate.d_cells, size_bytes, cudaMemcpyDeviceToHost));
}

void plate_free(Plate plate)
{
    CUDA_CHECK(cudaFree(plate.d_cells));
}
