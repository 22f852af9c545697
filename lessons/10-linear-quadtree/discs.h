/* The physics of the finale, which is lesson 08's in two dimensions, and what it must provide. */
#pragma once
#include <math.h>

#include "points.h"

typedef Point Vec2;

typedef struct {
    float radius;  // Of every disc, in metres.
    float mass;    // Of every disc, in kilograms.
    float kn, gn;  // The spring and the damper.
    float gravity; // Metres a second, each second.
    float width;   // There are walls at x = 0 and x = width, and a floor at y = 0.
    float dt;      // One step, in seconds.
} Physics;

typedef struct {
    Point *positions;
    Vec2 *velocities;
    Vec2 *forces; // On each disc, the sum of the pushes from the others.
    int count;
} Discs;

/* A disc touches every other whose centre is in this circle. */
static inline HOST_DEVICE Circle reach_of(Point centre, Physics physics)
{
    Circle reach = {centre, 2 * physics.radius};
    return reach;
}

/* The push on disc a from disc b, which it touches. */
static inline HOST_DEVICE Vec2 contact_force(Discs discs, int a, int b, Physics physics)
{
    float dx = discs.positions[a].x - discs.positions[b].x;
    float dy = discs.positions[a].y - discs.positions[b].y;
    float distance = sqrtf(dx * dx + dy * dy);
    Vec2 normal = {0, a < b ? 1.0f : -1.0f}; // Discs in the same place must go opposite ways.
    if (distance > 0) {
        normal.x = dx / distance;
        normal.y = dy / distance;
    }
    float parting_speed = (discs.velocities[a].x - discs.velocities[b].x) * normal.x +
                          (discs.velocities[a].y - discs.velocities[b].y) * normal.y;
    float size = physics.kn * (2 * physics.radius - distance) -
                 physics.gn * physics.mass / 2 * parting_speed;
    Vec2 force = {size * normal.x, size * normal.y};
    return force;
}

/* The push of a wall on a disc whose centre is this far from it. */
static inline HOST_DEVICE float wall_force(float distance, Physics physics)
{
    return physics.kn * fmaxf(physics.radius - distance, 0);
}

/* Moves one disc on by one step, under its entry in forces, gravity and the walls. */
static inline HOST_DEVICE void move_disc(Discs discs, int disc, Physics physics)
{
    Point position = discs.positions[disc];
    Vec2 velocity = discs.velocities[disc];
    Vec2 force = discs.forces[disc];
    force.x += wall_force(position.x, physics) - wall_force(physics.width - position.x, physics);
    force.y += wall_force(position.y, physics) - physics.mass * physics.gravity;
    velocity.x += force.x / physics.mass * physics.dt;
    velocity.y += force.y / physics.mass * physics.dt;
    position.x += velocity.x * physics.dt;
    position.y += velocity.y * physics.dt;
    discs.velocities[disc] = velocity;
    discs.positions[disc] = position;
}

/* finale.cu: sets each disc's force from where all the discs are now, and then moves them all.
 * The count may be 0. The arrays are on the device, and forces holds rubbish at first. The tree is
 * of the present positions: tree.d_points is discs.positions. */
C_LINKAGE void step_discs(Discs discs, Quadtree tree, Physics physics);

/* original.c: the same on the CPU, by trying every pair. */
C_LINKAGE void step_discs_on_cpu(Discs discs, Physics physics);
