/* Prints the water that dam-break is given. */
#pragma once
#include "kit/declared.h"

/* Rows of particles from the bottom left corner, each a little out of place and stirred. They are
 * `spacing` apart, so a block that is too large for the tank reaches into its walls. */
static void print_water(trial *t, int width, int height, int n, int row_length, float spacing)
{
    printf("%d %d %d\n", width, height, n);
    for (int i = 0; i < n; i++) {
        int column = i % row_length, row = i / row_length;
        float x = (column + random_between(0.2, 0.4)) * spacing;
        float y = (row + random_between(0.2, 0.4)) * spacing;
        float u = random_between(-1, 1), v = random_between(-1.5, 0.5);
        printf("%f %f %f %f\n", x - 0.2, y - 0.2, u, v);
    }
}
