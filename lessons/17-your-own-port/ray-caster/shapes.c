/* The kinds of shape. To add one, write its two functions and give it a name at the bottom. */
#include <string.h>

#include "scene.h"

/* A ray is inside a solid between two distances. */
static double first_of(double enter, double leave)
{
    return enter > leave ? INFINITY : enter > NEAREST ? enter : leave > NEAREST ? leave : INFINITY;
}

static double hit_ball(const Shape *ball, Ray ray)
{
    Vec to_centre = subtract(ball->centre, ray.from);
    double middle = dot(to_centre, ray.along);
    double inside = dot(ball->size, ball->size) - dot(to_centre, to_centre) + middle * middle;
    return inside < 0 ? INFINITY : first_of(middle - sqrt(inside), middle + sqrt(inside));
}

static Vec ball_normal(const Shape *ball, Vec point)
{
    return unit(subtract(point, ball->centre));
}

static double hit_disc(const Shape *disc, Ray ray)
{
    Vec to_centre = subtract(disc->centre, ray.from);
    double distance = dot(to_centre, disc->size) / dot(ray.along, disc->size);
    Vec off = subtract(scale(ray.along, distance), to_centre);
    return distance > NEAREST && dot(off, off) < dot(disc->size, disc->size) ? distance : INFINITY;
}

static Vec disc_normal(const Shape *disc, Vec point)
{
    (void)point;
    return unit(disc->size);
}

/* A box reaches as far as its size on both sides of its centre. */
static double hit_box(const Shape *box, Ray ray)
{
    Vec pace = vec(1 / ray.along.x, 1 / ray.along.y, 1 / ray.along.z);
    Vec middle = filter(subtract(box->centre, ray.from), pace);
    Vec half = filter(box->size, vec(fabs(pace.x), fabs(pace.y), fabs(pace.z)));
    Vec enter = subtract(middle, half), leave = add(middle, half);
    return first_of(fmax(enter.x, fmax(enter.y, enter.z)), fmin(leave.x, fmin(leave.y, leave.z)));
}

static Vec box_normal(const Shape *box, Vec point)
{
    Vec off = subtract(point, box->centre);
    double x = fabs(off.x / box->size.x), y = fabs(off.y / box->size.y),
           z = fabs(off.z / box->size.z);
    return unit(x > y && x > z ? vec(off.x, 0, 0) : y > z ? vec(0, off.y, 0) : vec(0, 0, off.z));
}

int shape_set_kind(Shape *shape, const char *name)
{
    static const struct {
        const char *name;
        double (*hit)(const Shape *, Ray);
        Vec (*normal)(const Shape *, Vec);
    } kinds[] = {{"ball", hit_ball, ball_normal},
                 {"disc", hit_disc, disc_normal},
                 {"box", hit_box, box_normal}};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
        if (strcmp(name, kinds[k].name) == 0) {
            shape->hit = kinds[k].hit;
            shape->normal = kinds[k].normal;
            return 1;
        }
    return 0;
}
