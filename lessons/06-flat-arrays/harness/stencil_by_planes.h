/* Halfway to the solution of fast-stencil, for its debrief. */
#pragma once
#include "c_linkage.h"

/* As diffuse_fast, for sides of at least 1, with no load or store wider than a float. */
C_LINKAGE void diffuse_by_planes(float *d_next, const float *d_heat, int nx, int ny, int nz,
                                 float rate);
