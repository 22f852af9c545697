/* The kinds of shape. To add one, write its two functions and add it to the three at the bottom. */
#include <string.h>

#include "scene.h"

/* A ray is inside a solid between two distances. */
static HOST_DEVICE double first_of(double enter, double leave)
{
    return enter > leave ? INFINITY : enter > NEAREST ? enter : leave > NEAREST ? leave : INFINITY;
}

static HOST_DEVICE double hit_ball(const Shape *ball, Ray ray)
{
    Vec to_centre = subtract(ball->centre, ray.from);
    double middle = dot(to_centre, ray.along);
    double inside = dot(ball->size, ball->size) - dot(to_centre, to_centre) + middle * middle;
    return inside < 0 ? INFINITY : first_of(middle - sqrt(inside), middle + sqrt(inside));
}

static HOST_DEVICE Vec ball_normal(const Shape *ball, Vec point)
{
    return unit(subtract(point, ball->centre));
}

static HOST_DEVICE double hit_disc(const Shape *disc, Ray ray)
{
    Vec to_centre = subtract(disc->centre, ray.from);
    double distance = dot(to_centre, disc->size) / dot(ray.along, disc->size);
    Vec off = subtract(scale(ray.along, distance), to_centre);
    return distance > NEAREST && dot(off, off) < dot(disc->size, disc->size) ? distance : INFINITY;
}

static HOST_DEVICE Vec disc_normal(const Shape *disc)
{
    return unit(disc->size);
}

/* A box reaches as far as its size on both sides of its centre. */
static HOST_DEVICE double hit_box(const Shape *box, Ray ray)
{
    Vec pace = vec(1 / ray.along.x, 1 / ray.along.y, 1 / ray.along.z);
    Vec middle = filter(subtract(box->centre, ray.from), pace);
    Vec half = filter(box->size, vec(fabs(pace.x), fabs(pace.y), fabs(pace.z)));
    Vec enter = subtract(middle, half), leave = add(middle, half);
    return first_of(fmax(enter.x, fmax(enter.y, enter.z)), fmin(leave.x, fmin(leave.y, leave.z)));
}

static HOST_DEVICE Vec box_normal(const Shape *box, Vec point)
{
    Vec off = subtract(point, box->centre);
    double x = fabs(off.x / box->size.x), y = fabs(off.y / box->size.y),
           z = fabs(off.z / box->size.z);
    return unit(x > y && x > z ? vec(off.x, 0, 0) : y > z ? vec(0, off.y, 0) : vec(0, 0, off.z));
}

HOST_DEVICE double shape_hit(const Shape *shape, Ray ray)
{
    switch (shape->kind) {
    case BALL:
        return hit_ball(shape, ray);
    case DISC:
        return hit_disc(shape, ray);
    default:
        return hit_box(shape, ray);
    }
}

HOST_DEVICE Vec shape_normal(const Shape *shape, Vec point)
{
    switch (shape->kind) {
    case BALL:
        return ball_normal(shape, point);
    case DISC:
        return disc_normal(shape);
    default:
        return box_normal(shape, point);
    }
}

int shape_set_kind(Shape *shape, const char *name)
{
    static const char *const names[KINDS] = {"ball", "disc", "box"};
    for (int kind = 0; kind < KINDS; kind++)
        if (strcmp(name, names[kind]) == 0) {
            shape->kind = (Kind)kind;
            return 1;
        }
    return 0;
}
