/* The heat grid of lesson 06, and what the exercise must provide.
 *
 * A grid is nx * ny * nz floats in one allocation, laid out as C lays out float grid[nz][ny][nx].
 * Any side may be 0, and the number of cells fits an int. */
#pragma once
#include "c_linkage.h"

/* original.c: one step on the CPU, from `heat` into `next`. */
C_LINKAGE void diffuse_on_cpu(float *next, const float *heat, int nx, int ny, int nz, float rate);

/* box-stencil.cu: the same step on the GPU. Both grids are on the device. */
C_LINKAGE void diffuse_on_gpu(float *d_next, const float *d_heat, int nx, int ny, int nz,
                              float rate);

/* fast-stencil.cu: the same again. Either grid may be a part of a larger allocation, so all that is
 * known of its address is that it is a multiple of 4. The two do not overlap. */
C_LINKAGE void diffuse_fast(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate);
