/* Casts a ray through each pixel, and then exposes the picture as a camera would. */
#include <stdlib.h>

#include "scene.h"

#define AMBIENT 0.15 // The light that reaches a surface in shadow.

/* Returns the first shape that the ray hits, or NULL. */
static const Shape *first_hit(const Scene *scene, Ray ray, double *distance)
{
    const Shape *first = NULL;
    *distance = INFINITY;
    for (const Shape *s = scene->shapes; s < scene->shapes + scene->shape_count; s++) {
        double d = s->hit(s, ray);
        if (d < *distance) {
            *distance = d;
            first = s;
        }
    }
    return first;
}

static Vec sky(Vec along)
{
    return add(vec(0.7, 0.8, 0.9), scale(vec(-0.5, -0.4, -0.1), fabs(along.y)));
}

/* The light that a point of the shape scatters by itself. */
static Vec shade(const Scene *scene, const Shape *shape, Vec point, Vec normal)
{
    Ray to_sun = {point, scene->sun};
    double distance, sunlight = fmax(dot(normal, scene->sun), 0.0);
    if (sunlight > 0 && first_hit(scene, to_sun, &distance))
        sunlight = 0;
    return scale(shape->colour, (AMBIENT + sunlight) * (1 - shape->shine));
}

/* How much of each colour the shape mirrors, when a ray meets it at that cosine. */
static Vec mirroring(const Shape *shape, double cosine)
{
    double share = shape->shine + (1 - shape->shine) * (1 - cosine) * (1 - cosine) / 2;
    return vec(share, share, share);
}

/* Returns the light that comes back along the ray. */
static Vec trace(const Scene *scene, Ray ray, int bounces)
{
    double distance;
    const Shape *shape = first_hit(scene, ray, &distance);
    if (!shape)
        return sky(ray.along);
    Vec point = add(ray.from, scale(ray.along, distance)), normal = shape->normal(shape, point);
    if (dot(normal, ray.along) > 0)
        normal = scale(normal, -1);
    Vec light = shade(scene, shape, point, normal);
    if (bounces == 0 || shape->shine == 0)
        return light;
    double cosine = -dot(normal, ray.along);
    Ray mirrored = {point, add(ray.along, scale(normal, 2 * cosine))};
    return add(light, filter(mirroring(shape, cosine), trace(scene, mirrored, bounces - 1)));
}

static Ray ray_through(const Scene *scene, Picture picture, int x, int y)
{
    double side = picture.width > picture.height ? picture.width : picture.height;
    double right = (x + 0.5 - picture.width / 2.0) / side;
    double up = (picture.height / 2.0 - y - 0.5) / side;
    Vec aside = add(scale(scene->right, right), scale(scene->up, up));
    Ray ray = {scene->eye, unit(add(scene->forward, aside))};
    return ray;
}

static double brightness(Vec light)
{
    return 0.2126 * light.x + 0.7152 * light.y + 0.0722 * light.z;
}

static unsigned char expose(double light, double mean)
{
    double level = light / (light + 2.7 * mean + 0.01);
    return (unsigned char)(255 * sqrt(level) + 0.5);
}

double render(const Scene *scene, Picture picture)
{
    int n = picture.width * picture.height;
    Vec *film = (Vec *)calloc(n, sizeof(Vec));
    if (!film)
        fail("calloc", "out of memory");
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            film[y * picture.width + x] =
                trace(scene, ray_through(scene, picture, x, y), picture.bounces);

    double mean = 0;
    for (int i = 0; i < n; i++)
        mean += brightness(film[i]) / n;
    for (int i = 0; i < n; i++) {
        picture.pixels[3 * i] = expose(film[i].x, mean);
        picture.pixels[3 * i + 1] = expose(film[i].y, mean);
        picture.pixels[3 * i + 2] = expose(film[i].z, mean);
    }
    free(film);
    return mean;
}
