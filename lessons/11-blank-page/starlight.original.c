/* The sequential program that starlight.cu ports. */
#include <math.h>
#include <stdbool.h>

#include "starlight.h"

static bool is_hidden(Glow glow, Place place)
{
    return glow.y + glow.radius < place.y;
}

static bool is_far(Glow glow, Place place)
{
    float dx = glow.x - place.x, dy = glow.y - place.y;
    return dx * dx + dy * dy >= 4 * glow.radius * glow.radius;
}

/* The brightness so far, with one more glow in it. */
static float with_glow(float so_far, Glow glow, Place place)
{
    float dx = glow.x - place.x, dy = glow.y - place.y, squared = dx * dx + dy * dy;
    float seen = glow.light / (100 + squared);
    return so_far + seen;
}

static float look_at(const Cluster *cluster, Place place, float so_far)
{
    if (is_hidden(cluster->glow, place))
        return so_far;
    if (cluster->child_count == 0 || is_far(cluster->glow, place))
        return with_glow(so_far, cluster->glow, place);
    for (int c = 0; c < cluster->child_count; c++)
        so_far = look_at(cluster->children[c], place, so_far);
    return so_far;
}

void starlight_on_cpu(float *brightness, const Place *places, int n, const Cluster *root)
{
    for (int i = 0; i < n; i++)
        brightness[i] = look_at(root, places[i], 0);
}
