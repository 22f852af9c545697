/* The sequential program that long-shadows.cu ports. */
#include <math.h>

#include "long-shadows.h"

/* The height up to which a plot stops the light. */
static float top_of(Plot plot)
{
    return plot.ground + plot.trees;
}

/* `edge` is the height of the shadow's edge over the plot. */
static float shade_on(Plot plot, float edge)
{
    return fmaxf(edge - plot.ground, 0);
}

/* What a plot adds to the total. */
static float cost_of(float shade)
{
    return shade;
}

void cast_shadows_on_cpu(float *shade, float *total, const Plot *plots, float drop, int n)
{
    float highest = -INFINITY; // Of the rays that were stopped so far, where they entered.
    double sum = 0;
    for (int step = 0; step < n; step++) {
        int i = step;
        float fallen = (float)step * drop;
        shade[i] = shade_on(plots[i], highest - fallen);
        highest = fmaxf(highest, top_of(plots[i]) + fallen);
        sum += cost_of(shade[i]);
    }
    *total = (float)sum;
}
