/* The sequential program that all-pairs.cu ports. */
#include <math.h>

#include "all-pairs.h"

typedef struct {
    float x, y, mass;
} Body;

typedef struct {
    float x, y;
} Pull;

static Body body_at(const float *bodies, int i)
{
    Body body = {bodies[3 * i], bodies[3 * i + 1], bodies[3 * i + 2]};
    return body;
}

/* A body's pull on itself comes out as 0, so it needs no special case. */
static void add_pull(Pull *sum, Body self, Body other, float softening)
{
    float dx = other.x - self.x, dy = other.y - self.y;
    float r2 = dx * dx + dy * dy + softening * softening;
    float strength = other.mass;
    float scale = strength / (r2 * sqrtf(r2));
    sum->x += scale * dx;
    sum->y += scale * dy;
}

void pull_bodies_on_cpu(float *pulls, const float *bodies, float softening, int n)
{
    for (int i = 0; i < n; i++) {
        Body self = body_at(bodies, i);
        Pull sum = {0, 0};
        for (int j = 0; j < n; j++)
            add_pull(&sum, self, body_at(bodies, j), softening);
        pulls[2 * i] = sum.x;
        pulls[2 * i + 1] = sum.y;
    }
}
