/* A net of knots and springs. spring-rows.md tells how its matrix is stored. */
#pragma once
#include "c_linkage.h"

typedef struct {
    int a, b; // The two knots that it joins, which differ.
    float stiffness;
} Spring;

/* spring-rows.original.c: makes the matrix of n >= 0 knots. There are n + 1 starts, and
 * n + 2 * spring_count columns and values. */
C_LINKAGE void make_rows_on_cpu(int *starts, int *columns, float *values, const Spring *springs,
                                int spring_count, int n);

/* spring-rows.original.c: sets a result for each knot, a spring at a time. */
C_LINKAGE void pull_knots_on_cpu(float *results, const Spring *springs, int spring_count,
                                 const float *heights, const float *masses, int n);

/* spring-rows.cu: the same on the GPU, from the matrix. All six arrays are on the device. */
C_LINKAGE void pull_knots(float *d_results, const int *d_starts, const int *d_columns,
                          const float *d_values, const float *d_heights, const float *d_masses,
                          int n);
