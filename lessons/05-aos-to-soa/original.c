/* The sequential program that lesson 05 ports. */
#include <math.h>

#include "arrays.h"
#include "fast.h"
#include "nodes.h"
#include "particles.h"

void fall_on_cpu(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void split_on_cpu(ParticleArrays arrays, const Particle *particles, int n)
{
    for (int i = 0; i < n; i++) {
        Particle p = particles[i];
        arrays.x[i] = p.x;
        arrays.y[i] = p.y;
        arrays.z[i] = p.z;
        arrays.radius[i] = p.radius;
        arrays.velocity[i] = p.velocity;
        arrays.mass[i] = p.mass;
        arrays.heat[i] = p.heat;
    }
}

void join_on_cpu(Particle *particles, ParticleArrays arrays, int n)
{
    for (int i = 0; i < n; i++)
        particles[i] =
            (Particle){arrays.x[i],        arrays.y[i],    arrays.z[i],   arrays.radius[i],
                       arrays.velocity[i], arrays.mass[i], arrays.heat[i]};
}

void gaps_on_cpu(float *gaps, const Particle *particles, const Pair *pairs, int pair_count)
{
    for (int p = 0; p < pair_count; p++) {
        Particle a = particles[pairs[p].a], b = particles[pairs[p].b];
        float dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
        gaps[p] = sqrtf(dx * dx + dy * dy + dz * dz) - a.radius - b.radius;
    }
}

void ropes_on_cpu(float *lengths, Node *const *nodes, int n)
{
    for (int i = 0; i < n; i++) {
        const Node *node = nodes[i], *anchor = node->anchor;
        if (!anchor) {
            lengths[i] = 0.0f;
            continue;
        }
        float dx = node->x - anchor->x, dy = node->y - anchor->y, dz = node->z - anchor->z;
        lengths[i] = sqrtf(dx * dx + dy * dy + dz * dz);
    }
}

void energies_on_cpu(float *energies, const Particle *particles, int n, float gravity)
{
    for (int i = 0; i < n; i++) {
        Particle p = particles[i];
        energies[i] = p.mass * (gravity * p.y + 0.5f * p.velocity * p.velocity);
    }
}
