/* A map as one array and routes as cells and offsets, with a kernel for each. */
#include <string.h>

#include "cuda_check.h"
#include "rough-ground.h"

enum { BLOCK_WIDTH = 32, BLOCK_HEIGHT = 8, BLOCK_SIZE = 128 };

static __device__ float roughness_at(const float *heights, int nx, int ny, int x, int y)
{
    float here = heights[y * nx + x], rough = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            if (abs(dx) + abs(dy) != 1)
                continue;
            bool is_on_map = x + dx >= 0 && x + dx < nx && y + dy >= 0 && y + dy < ny;
            float beyond = here;
            float there = is_on_map ? heights[(y + dy) * nx + x + dx] : beyond;
            rough += fabsf(there - here);
        }
    return rough;
}

/* A thread for each cell. threadIdx.x runs along a row, as memory does. */
static __global__ void find_roughness(float *roughness, const float *heights, int nx, int ny)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < nx && y < ny)
        roughness[y * nx + x] = roughness_at(heights, nx, ny, x, y);
}

/* A thread for each route. Route r has the cells from offsets[r] up to offsets[r + 1]. */
static __global__ void find_efforts(float *efforts, const Cell *cells, const int *offsets,
                                    int route_count, const float *roughness, int nx)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= route_count)
        return;
    float effort = 0;
    int begin = offsets[r], end = offsets[r + 1];
    for (int k = begin; k < end; k++) {
        float rough = roughness[cells[k].y * nx + cells[k].x];
        effort += 1 + rough;
    }
    efforts[r] = effort;
}

static void *host_allocate(size_t size_bytes)
{
    void *array = malloc(size_bytes);
    if (size_bytes > 0 && !array)
        abort();
    return array;
}

/* Returns a copy on the device, which the caller frees. */
static void *upload(const void *array, size_t size_bytes)
{
    void *d_array;
    CUDA_CHECK(cudaMalloc(&d_array, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_array, array, size_bytes, cudaMemcpyHostToDevice));
    return d_array;
}

static void walk_routes(float *efforts, const Route *routes, int route_count,
                        const float *d_roughness, int nx)
{
    if (route_count == 0)
        return;
    size_t offsets_bytes = (route_count + 1) * sizeof(int);
    int *offsets = (int *)host_allocate(offsets_bytes);
    offsets[0] = 0;
    for (int r = 0; r < route_count; r++)
        offsets[r + 1] = offsets[r] + routes[r].cell_count;
    size_t cells_bytes = offsets[route_count] * sizeof(Cell);
    Cell *cells = (Cell *)host_allocate(cells_bytes);
    for (int r = 0; r < route_count; r++)
        for (int k = 0; k < routes[r].cell_count; k++)
            cells[offsets[r] + k] = routes[r].cells[k];

    int *d_offsets = (int *)upload(offsets, offsets_bytes);
    Cell *d_cells = (Cell *)upload(cells, cells_bytes);
    float *d_efforts;
    CUDA_CHECK(cudaMalloc(&d_efforts, route_count * sizeof(float)));
    int block_count = (route_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    find_efforts<<<block_count, BLOCK_SIZE>>>(d_efforts, d_cells, d_offsets, route_count,
                                              d_roughness, nx);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(efforts, d_efforts, route_count * sizeof(float), cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(d_efforts));
    CUDA_CHECK(cudaFree(d_cells));
    CUDA_CHECK(cudaFree(d_offsets));
    free(cells);
    free(offsets);
}

void survey(float *const *roughness, float *efforts, const float *const *heights, int nx, int ny,
            const Route *routes, int route_count)
{
    size_t row_bytes = nx * sizeof(float), map_bytes = ny * row_bytes;
    float *flat = (float *)host_allocate(map_bytes); // The heights going, the roughness coming.
    for (int y = 0; y < ny; y++)
        memcpy(flat + y * nx, heights[y], row_bytes);
    float *d_heights = (float *)upload(flat, map_bytes);
    float *d_roughness;
    CUDA_CHECK(cudaMalloc(&d_roughness, map_bytes));

    dim3 block(BLOCK_WIDTH, BLOCK_HEIGHT);
    dim3 grid((nx + BLOCK_WIDTH - 1) / BLOCK_WIDTH, (ny + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT);
    find_roughness<<<grid, block>>>(d_roughness, d_heights, nx, ny);
    CUDA_CHECK(cudaGetLastError());
    walk_routes(efforts, routes, route_count, d_roughness, nx);

    CUDA_CHECK(cudaMemcpy(flat, d_roughness, map_bytes, cudaMemcpyDeviceToHost));
    for (int y = 0; y < ny; y++)
        memcpy(roughness[y], flat + y * nx, row_bytes);

    CUDA_CHECK(cudaFree(d_roughness));
    CUDA_CHECK(cudaFree(d_heights));
    free(flat);
}
