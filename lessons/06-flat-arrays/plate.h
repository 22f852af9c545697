/* The floor of the box: a grid of heat in two dimensions, whose rows on the device are padded. */
#pragma once
#include <stddef.h>

#include "c_linkage.h"

typedef struct {
    float *d_cells;     // The first cell of row 0, on the device.
    size_t pitch_bytes; // From the start of one row to the start of the next.
    int nx, ny;         // Cells in a row, and rows. Each is at least 1.
} Plate;

/* original.c: one step on the CPU, from `heat` into `next`. Both are nx * ny floats, unpadded. */
C_LINKAGE void plate_diffuse_on_cpu(float *next, const float *heat, int nx, int ny, float rate);

/* pitched-rows.cu has the rest. A plate need not come from plate_create: it may be a part of a
 * wider one, so what lies between its rows must be left alone. */

/* Allocates a plate whose rows all start on a sector. */
C_LINKAGE Plate plate_create(int nx, int ny);
/* Copies nx * ny floats, unpadded, from the host. */
C_LINKAGE void plate_upload(Plate plate, const float *cells);
/* Runs one step on the device. The plates have the same nx and ny, but each has its own pitch. */
C_LINKAGE void plate_diffuse(Plate next, Plate heat, float rate);
/* Copies nx * ny floats, unpadded, to the host. */
C_LINKAGE void plate_download(float *cells, Plate plate);
/* Releases what plate_create allocated. */
C_LINKAGE void plate_free(Plate plate);
