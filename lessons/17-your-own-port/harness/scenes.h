/* Prints the scenes that the ray caster is given. */
#pragma once
#include "kit/declared.h"

/* No number is round, so no ray meets an edge exactly and no level lies on a step between bytes. */
static void print_near(trial *t, double x, double y, double z, double play)
{
    const double numbers[] = {x, y, z};
    for (int axis = 0; axis < 3; axis++)
        printf(" %.7f", numbers[axis] + play * random_between(-1, 1));
}

/* A floor, and on it a spiral of shapes of each kind in turn. A third of them are chalk. */
static void print_scene(trial *t, int shape_count, bool is_indoors)
{
    static const char *const kinds[] = {"disc", "ball", "box", "ball"};
    print_near(t, 0, 5, 9, 0.3);
    print_near(t, 0, 0.5, 0, 0.2);
    print_near(t, -1, 1.5, 0.7, 0.2);
    for (int k = 0; k < shape_count; k++) {
        double away = 4 * sqrt((double)k / shape_count), size = 1.6 / sqrt(shape_count + 2);
        printf("\n%s", kinds[k % 4]);
        print_near(t, away * sin(2.4 * k), k ? 1.5 * size : 0, away * cos(2.4 * k), 0.1 * size);
        print_near(t, k ? size : 0, k ? size : 7, k ? size : 0, 0.2 * size);
        print_near(t, 0.55, 0.55, 0.55, 0.4);
        printf(" %f", k % 3 == 2 ? 0 : random_between(0.2, 0.7));
    }
    // No ray gets out of a box of mirrors. They are flat, since curved ones make a rounding grow.
    printf(is_indoors ? "\nbox 0 0 0  11.3 12.7 13.1  0.91 0.83 0.77  0.93\n" : "\n");
}
