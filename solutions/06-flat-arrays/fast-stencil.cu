/* The 7-point stencil, with up to sixteen cells for each thread: four along x, in four planes. */
#include <stdint.h>

#include "cuda_check.h"
#include "heat.h"

enum {
    BLOCK_SIZE = 512,
    DEPTH = 4,            // The planes in a slab.
    STRIP_CELLS = 1 << 18 // So few of a plane that several planes' worth stay in the L2 cache.
};

/* Cells that are neighbours in x. Run<4> is aligned as a float4 is, so it moves in one request. */
template <int WIDTH> struct alignas(WIDTH * sizeof(float)) Run {
    float cell[WIDTH];
};

template <int WIDTH> static __device__ Run<WIDTH> load_run(const float *first)
{
    return *(const Run<WIDTH> *)first;
}

/* One thread owns a run, in each plane of a slab. Threads are numbered along the rows of a strip,
 * and then on into the next slab, so warps are full whatever the shape of the box. */
template <int WIDTH>
static __global__ void __launch_bounds__(BLOCK_SIZE)
    diffuse(float *__restrict__ next, const float *__restrict__ heat, unsigned nx, unsigned ny,
            unsigned nz, float rate, unsigned runs_per_strip)
{
    unsigned thread = blockIdx.x * BLOCK_SIZE + threadIdx.x, plane = nx * ny;
    unsigned first_z = thread / runs_per_strip * DEPTH;
    unsigned in_plane = (blockIdx.y * runs_per_strip + thread % runs_per_strip) * WIDTH;
    if (first_z >= nz || in_plane >= plane)
        return;

    // Where a neighbour is missing, the step to it is 0. The cell is on a face and ignores what it
    // loads, and no load has to wait for a branch.
    unsigned x = in_plane % nx;
    unsigned to_left = x == 0 ? 0 : 1, to_right = x + WIDTH == nx ? 0 : WIDTH;
    unsigned to_row = in_plane < nx || in_plane >= plane - nx ? 0 : nx;

    // The slab, with the plane below and the plane above. Each run is loaded once, and used up to
    // three times.
    Run<WIDTH> column[DEPTH + 2];
#pragma unroll
    for (int k = 0; k < DEPTH + 2; k++) {
        unsigned z = min(max(first_z + k, 1u) - 1, nz - 1);
        column[k] = load_run<WIDTH>(&heat[z * plane + in_plane]);
    }

#pragma unroll
    for (int k = 0; k < DEPTH; k++) {
        unsigned z = min(first_z + k, nz - 1), i = z * plane + in_plane;
        Run<WIDTH> below = column[k], here = column[k + 1], above = column[k + 2], result;
        Run<WIDTH> front = load_run<WIDTH>(&heat[i - to_row]);
        Run<WIDTH> back = load_run<WIDTH>(&heat[i + to_row]);
        float before = heat[i - to_left], after = heat[i + to_right];
#pragma unroll
        for (int j = 0; j < WIDTH; j++) {
            bool is_first = j == 0, is_last = j == WIDTH - 1;
            float left = is_first ? before : here.cell[j - 1];
            float right = is_last ? after : here.cell[j + 1];
            float around =
                left + right + front.cell[j] + back.cell[j] + below.cell[j] + above.cell[j];
            bool on_face = (is_first && !to_left) || (is_last && !to_right) || !to_row || z == 0 ||
                           z == nz - 1;
            float old = here.cell[j];
            result.cell[j] = on_face ? old : old + rate * (around - 6.0f * old);
        }
        if (z == first_z + k) // The last slab may be short of planes.
            *(Run<WIDTH> *)&next[i] = result;
    }
}

static unsigned divide_up(unsigned count, unsigned size)
{
    return (count + size - 1) / size;
}

/* Blocks start roughly in order, x first. So a strip is finished from bottom to top before the next
 * is begun, and the planes that two slabs share are still in the cache for the second. */
template <int WIDTH>
static void launch(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    unsigned strip_count = divide_up(nx * ny, STRIP_CELLS);
    unsigned runs_per_strip = divide_up(nx * ny / WIDTH, strip_count);
    if (strip_count > 1)
        runs_per_strip = divide_up(runs_per_strip, 32) * 32; // No warp straddles two strips.

    dim3 grid(divide_up(runs_per_strip * divide_up(nz, DEPTH), BLOCK_SIZE), strip_count);
    diffuse<WIDTH><<<grid, BLOCK_SIZE>>>(d_next, d_heat, nx, ny, nz, rate, runs_per_strip);
    CUDA_CHECK(cudaGetLastError());
}

void diffuse_fast(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    if (nx == 0 || ny == 0 || nz == 0)
        return; // A grid of no blocks is an error.

    // Every row of both grids starts at a multiple of a size only if all three of these are one.
    uintptr_t starts = (uintptr_t)d_next | (uintptr_t)d_heat | nx * sizeof(float);
    if (starts % sizeof(Run<4>) == 0)
        launch<4>(d_next, d_heat, nx, ny, nz, rate);
    else if (starts % sizeof(Run<2>) == 0)
        launch<2>(d_next, d_heat, nx, ny, nz, rate);
    else
        launch<1>(d_next, d_heat, nx, ny, nz, rate);
}
