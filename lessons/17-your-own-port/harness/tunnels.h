/* Prints the maps that lattice-flow is given. */
#pragma once
#include "kit/declared.h"

/* A round obstacle, and specks anywhere: at the edges and in the corners too. */
static void print_tunnel(trial *t, int width, int height, int speck_percent)
{
    double centre_x = width * random_between(0.2, 0.4),
           centre_y = height * random_between(0.3, 0.7);
    double radius = fmin(width, height) / 6;
    printf("%d %d\n", width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bool is_speck = random_below(100) < speck_percent;
            putchar(is_speck || hypot(x - centre_x, y - centre_y) < radius - 0.5 ? '#' : '.');
        }
        putchar('\n');
    }
}
