/* The sequential program that track-speeds.cu ports. */
#include <math.h>

#include "track-speeds.h"

typedef struct {
    float x, y; // Metres.
} Point;

/* Where the robot was at fix i, which may be from -1 to n. */
static Point position(const float *track, int n, int i)
{
    if (i < 0 || i >= n)
        i = i < 0 ? 0 : n - 1;
    Point fix = {track[2 * i], track[2 * i + 1]};
    return fix;
}

static float distance(Point from, Point to)
{
    float dx = to.x - from.x, dy = to.y - from.y;
    return sqrtf(dx * dx + dy * dy);
}

void track_speeds_on_cpu(float *speeds, const float *track, float interval, int n)
{
    for (int i = 0; i < n; i++) {
        Point before = position(track, n, i - 1), after = position(track, n, i + 1);
        speeds[i] = distance(before, after) / (2 * interval);
    }
}
