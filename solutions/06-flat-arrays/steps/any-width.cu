/* A step beyond the solution of fast-stencil: float4s on a box of any width. It forgets the rows,
 * and cuts the whole array into aligned runs of four cells, some of which go round a corner. */
#include <stdint.h>

#include "cuda_check.h"
#include "heat.h"

enum { BLOCK_SIZE = 640, DEPTH = 4, LINE_CELLS = 32 };
enum { DRIFT = 2 * (DEPTH - 1) }; // How far to the left of its first run a thread's last may be.
enum { LEAST_WIDTH = 4 * DEPTH }; // So that all its runs lie within the length of a row.

typedef struct {
    unsigned nx, plane, cell_count;
    unsigned begin, end; // The cells that are done in runs. All that those load is within the box.
    unsigned end_block_count; // The first blocks, which do the other cells one by one.
} Box;

/* The multiple of four that is nearest to a distance. The rest is -1, 0, 1 or 2. */
static __host__ __device__ unsigned nearest_four(unsigned distance)
{
    return (distance + 1) / 4 * 4;
}

/* An aligned run, and two cells on either side. The compiler drops the loads of those not used. */
struct Window {
    float cells[8];

    __device__ float operator[](int j) const
    {
        return cells[j + 2];
    }
};

static __device__ Window widen(float4 run, const float *first)
{
    return {{first[-2], first[-1], run.x, run.y, run.z, run.w, first[4], first[5]}};
}

static __device__ Window load_window(const float *first)
{
    return widen(*(const float4 *)first, first);
}

/* Whether a place, which is less than twice the period, is among the first `width` of a period. */
static __device__ bool is_in_seam(unsigned place, unsigned period, unsigned width)
{
    return place < width || place - period < width;
}

/* Does the ith of the cells that come before the runs or after them. */
static __device__ void diffuse_end(float *next, const float *heat, Box box, float rate, unsigned i)
{
    unsigned nx = box.nx, plane = box.plane;
    if (i >= box.begin)
        i += box.end - box.begin;
    if (i >= box.cell_count)
        return;

    float here = heat[i];
    if (i < plane || i >= box.cell_count - plane || (i + 1) % nx < 2 || (i + nx) % plane < 2 * nx) {
        next[i] = here;
        return;
    }
    float around =
        heat[i - 1] + heat[i + 1] + heat[i - nx] + heat[i + nx] + heat[i - plane] + heat[i + plane];
    next[i] = here + rate * (around - 6.0f * here);
}

/* One thread owns DEPTH runs, each as near as can be to a plane beyond the last. A cell's neighbour
 * is then in the window of the next run, and PLANE_REST further on. Likewise for the rows. The
 * rests are constants, so that the windows can stay in registers. */
template <int ROW_REST, int PLANE_REST>
static __global__ void __maxnreg__(48) // So that 2 blocks fit on an H100's multiprocessor.
    diffuse(float *__restrict__ next, const float *__restrict__ heat, Box box, float rate)
{
    unsigned thread = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (blockIdx.x < box.end_block_count) {
        diffuse_end(next, heat, box, rate, thread);
        return;
    }
    unsigned to_row = nearest_four(box.nx), to_plane = nearest_four(box.plane);
    unsigned cell = (thread - box.end_block_count * BLOCK_SIZE) * 4, last = box.end - 4;
    unsigned first = box.begin + cell / to_plane * to_plane * DEPTH + cell % to_plane;
    if (first > last)
        return;

    // These come from memory, and all else from a cache, so they must go out first. The compiler
    // would put some off, but it may not move a load by __ldca past a __syncwarp.
    const float *starts[DEPTH + 2];
    float4 runs[DEPTH + 2];
    for (int k = 0; k < DEPTH + 2; k++) {
        starts[k] = &heat[min(first + k * to_plane, last + 2 * to_plane) - to_plane];
        runs[k] = __ldca((const float4 *)starts[k]);
    }
    __syncwarp();
    Window column[DEPTH + 2];
    for (int k = 0; k < DEPTH + 2; k++)
        column[k] = widen(runs[k], starts[k]);

    // The faces are seams in the array: two cells where rows meet, and two rows where planes do.
    // Seen from above, all of this thread's cells lie a small, constant offset past this corner.
    unsigned corner = first - DRIFT;
    unsigned in_row = (corner + 1) % box.nx, in_plane = (corner + box.nx) % box.plane;
#pragma unroll
    for (int k = 0; k < DEPTH; k++) {
        unsigned i = min(first + k * to_plane, last);
        Window below = column[k], here = column[k + 1], above = column[k + 2];
        Window front = load_window(&heat[i - to_row]), back = load_window(&heat[i + to_row]);
        float result[4];
#pragma unroll
        for (int j = 0; j < 4; j++) {
            float around = here[j - 1] + here[j + 1] + front[j - ROW_REST] + back[j + ROW_REST] +
                           below[j - PLANE_REST] + above[j + PLANE_REST];
            unsigned offset = DRIFT - k * PLANE_REST + j;
            bool on_face = is_in_seam(in_row + offset, box.nx, 2) ||
                           is_in_seam(in_plane + offset, box.plane, 2 * box.nx);
            result[j] = on_face ? here[j] : here[j] + rate * (around - 6.0f * here[j]);
        }
        if (i == first + k * to_plane) // The last slab may be short of planes.
            *(float4 *)&next[i] = {result[0], result[1], result[2], result[3]};
    }
}

typedef void Kernel(float *, const float *, Box, float);

template <int ROW_REST> static Kernel *kernel_for(unsigned plane)
{
    Kernel *kernels[] = {diffuse<ROW_REST, 0>, diffuse<ROW_REST, 1>, diffuse<ROW_REST, 2>,
                         diffuse<ROW_REST, -1>};
    return kernels[plane % 4];
}

static unsigned divide_up(unsigned count, unsigned size)
{
    return (count + size - 1) / size;
}

void diffuse_fast(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    if (nx == 0 || ny == 0 || nz == 0)
        return; // A grid of no blocks is an error.

    Box box = {(unsigned)nx, (unsigned)nx * ny, (unsigned)nx * ny * nz, 0, 0, 0};
    // A plane, and the three cells that a window may reach beyond it; in whole lines of the cache.
    unsigned margin = divide_up(box.plane + 3, LINE_CELLS) * LINE_CELLS, run_thread_count = 0;
    bool is_aligned = ((uintptr_t)d_next | (uintptr_t)d_heat) % sizeof(float4) == 0;
    if (is_aligned && nx >= LEAST_WIDTH && box.cell_count >= 2 * margin + 4) {
        box.begin = margin;
        box.end = (box.cell_count - margin) / 4 * 4;
        unsigned to_plane = nearest_four(box.plane);
        run_thread_count = divide_up(box.end - box.begin, DEPTH * to_plane) * to_plane / 4;
    }
    box.end_block_count = divide_up(box.cell_count - (box.end - box.begin), BLOCK_SIZE);

    Kernel *kernels[] = {diffuse<0, 0>, kernel_for<1>(box.plane), kernel_for<2>(box.plane),
                         kernel_for<-1>(box.plane)};
    unsigned block_count = box.end_block_count + divide_up(run_thread_count, BLOCK_SIZE);
    kernels[nx % 4]<<<block_count, BLOCK_SIZE>>>(d_next, d_heat, box, rate);
    CUDA_CHECK(cudaGetLastError());
}
