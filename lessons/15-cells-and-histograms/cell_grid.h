/* A plane cut into equal cells, for counting-sort.cu and cell-list.cu. */
#pragma once

typedef struct {
    float x, y;
} Position;

/* Column 0 starts at x = 0, and row 0 at y = 0. */
typedef struct {
    int columns, rows;
    float side; // Of a cell.
} Grid;
