/* The heap of discs that main.cu and fast-main.cu drop, and its fate on the CPU. */
#pragma once
#include <stdlib.h>

#include "discs.h"

enum {
    COLUMNS = 40,
    DISC_COUNT = 15 * COLUMNS,
    STEP_COUNT = 40,
    LEAF_CAPACITY = 8,
    MAX_DEPTH = 12
};

static const Physics physics = {0.05f, 1, 20000, 60, 9.81f, 0.1f * COLUMNS + 0.05f, 0.002f};

static Point positions[DISC_COUNT];
static Vec2 velocities[DISC_COUNT];

static void stack_discs(void)
{
    for (int i = 0; i < DISC_COUNT; i++) {
        int row = i / COLUMNS;
        positions[i] = {0.05f + 0.1f * (i % COLUMNS) + 0.05f * (row % 2), 0.06f + 0.095f * row};
        velocities[i] = {(float)rand() / (float)RAND_MAX - 0.5f, -1};
    }
}

/* Runs the original from the same start. Returns how many discs end within a tenth of a radius of
 * where it puts them: collisions magnify any difference in rounding, so the run is kept short. */
static int count_agreeing(const Point *from_device)
{
    static Vec2 forces[DISC_COUNT];
    for (int step = 0; step < STEP_COUNT; step++)
        step_discs_on_cpu({positions, velocities, forces, DISC_COUNT}, physics);
    int count = 0;
    for (int i = 0; i < DISC_COUNT; i++)
        count += circle_holds({positions[i], physics.radius / 10}, from_device[i]);
    return count;
}
