/* Where the particles have been, and the exercises that work on lists of positions. */
#pragma once
#include "c_linkage.h"
#include "vec3.h"

/* original.c: the length of the path through `count` points. It is 0 for fewer than two. */
C_LINKAGE float trail_length_on_cpu(const Vec3 *points, int count);

#ifdef __cplusplus
#include <vector>

/* jagged-rows.cu: that length for each trail, on the GPU. The trails and the lengths are on the
 * host. There may be no trails, and a trail may have no points. */
void trail_lengths_on_gpu(float *lengths, const std::vector<std::vector<Vec3>> &trails);
#endif

/* original.c: moves[i] is now[i] - before[i]. strayed[i] is 1 if that move is longer than `limit`,
 * which is not negative, and otherwise 0. */
C_LINKAGE void moves_on_cpu(Vec3 *moves, int *strayed, const Vec3 *now, const Vec3 *before, int n,
                            float limit);
/* vec3-transform.cu: the same on the GPU, in two ways. Every array is on the device, and n >= 0. */
C_LINKAGE void moves_by_kernel(Vec3 *d_moves, int *d_strayed, const Vec3 *d_now,
                               const Vec3 *d_before, int n, float limit);
C_LINKAGE void moves_by_thrust(Vec3 *d_moves, int *d_strayed, const Vec3 *d_now,
                               const Vec3 *d_before, int n, float limit);
