/* Casts a ray through each pixel, and then exposes the picture as a camera would. */
#include "cuda_check.h"
#include "scene.h"

#define AMBIENT 0.15 // The light that reaches a surface in shadow.

// A warp has a patch of 8 by 4 pixels, whose rays mostly meet the same fate.
enum { TILE = 8, BLOCK_SIZE = 256, WARP_SIZE = 32 };

/* Returns the first shape that the ray hits, or NULL. */
static __device__ const Shape *first_hit(const Scene *scene, Ray ray, double *distance)
{
    const Shape *first = NULL;
    *distance = INFINITY;
    for (const Shape *s = scene->shapes; s < scene->shapes + scene->shape_count; s++) {
        double d = shape_hit(s, ray);
        if (d < *distance) {
            *distance = d;
            first = s;
        }
    }
    return first;
}

static __device__ Vec sky(Vec along)
{
    return add(vec(0.7, 0.8, 0.9), scale(vec(-0.5, -0.4, -0.1), fabs(along.y)));
}

/* The light that a point of the shape scatters by itself. */
static __device__ Vec shade(const Scene *scene, const Shape *shape, Vec point, Vec normal)
{
    Ray to_sun = {point, scene->sun};
    double distance, sunlight = fmax(dot(normal, scene->sun), 0.0);
    if (sunlight > 0 && first_hit(scene, to_sun, &distance))
        sunlight = 0;
    return scale(shape->colour, (AMBIENT + sunlight) * (1 - shape->shine));
}

/* How much of each colour the shape mirrors, when a ray meets it at that cosine. */
static __device__ Vec mirroring(const Shape *shape, double cosine)
{
    double share = shape->shine + (1 - shape->shine) * (1 - cosine) * (1 - cosine) / 2;
    return vec(share, share, share);
}

/* Returns the light that comes back along the ray. In place of the original's recursion, it carries
 * forward how much of that light the mirrors so far let through. */
static __device__ Vec trace(const Scene *scene, Ray ray, int bounces)
{
    Vec light = vec(0, 0, 0), kept = vec(1, 1, 1);
    for (;; bounces--) {
        double distance;
        const Shape *shape = first_hit(scene, ray, &distance);
        if (!shape)
            return add(light, filter(kept, sky(ray.along)));
        Vec point = add(ray.from, scale(ray.along, distance)), normal = shape_normal(shape, point);
        if (dot(normal, ray.along) > 0)
            normal = scale(normal, -1);
        light = add(light, filter(kept, shade(scene, shape, point, normal)));
        if (bounces == 0 || shape->shine == 0)
            return light;
        double cosine = -dot(normal, ray.along);
        kept = filter(kept, mirroring(shape, cosine));
        ray = Ray{point, add(ray.along, scale(normal, 2 * cosine))};
    }
}

static __device__ Ray ray_through(const Scene *scene, Picture picture, int x, int y)
{
    double side = picture.width > picture.height ? picture.width : picture.height;
    double right = (x + 0.5 - picture.width / 2.0) / side;
    double up = (picture.height / 2.0 - y - 0.5) / side;
    Vec aside = add(scale(scene->right, right), scale(scene->up, up));
    Ray ray = {scene->eye, unit(add(scene->forward, aside))};
    return ray;
}

static __device__ double brightness(Vec light)
{
    return 0.2126 * light.x + 0.7152 * light.y + 0.0722 * light.z;
}

static __device__ unsigned char expose(double light, double mean)
{
    double level = light / (light + 2.7 * mean + 0.01);
    return (unsigned char)(255 * sqrt(level) + 0.5);
}

/* A thread owns a pixel. */
__global__ void cast(Scene scene, Picture picture, Vec *film, double *mean)
{
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    double share = 0;
    if (x < picture.width && y < picture.height) {
        Vec light = trace(&scene, ray_through(&scene, picture, x, y), picture.bounces);
        film[y * picture.width + x] = light;
        share = brightness(light) / (picture.width * picture.height);
    }
    for (int offset = WARP_SIZE / 2; offset > 0; offset /= 2)
        share += __shfl_down_sync(0xffffffff, share, offset);
    if ((threadIdx.y * TILE + threadIdx.x) % WARP_SIZE == 0)
        atomicAdd(mean, share);
}

/* A thread owns one colour of a pixel. The mean is whole only once all of cast has ended. */
__global__ void develop(const double *film, const double *mean, unsigned char *pixels, int count)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i < count)
        pixels[i] = expose(film[i], *mean);
}

double render(const Scene *scene, Picture picture)
{
    int count = 3 * picture.width * picture.height;
    size_t shapes_bytes = scene->shape_count * sizeof(Shape);
    Scene on_device = *scene;
    Vec *d_film;
    double *d_mean, mean;
    unsigned char *d_pixels;
    CUDA_CHECK(cudaMalloc(&on_device.shapes, shapes_bytes));
    CUDA_CHECK(cudaMalloc(&d_film, count * sizeof(double)));
    CUDA_CHECK(cudaMalloc(&d_mean, sizeof(double)));
    CUDA_CHECK(cudaMalloc(&d_pixels, count));
    CUDA_CHECK(cudaMemcpy(on_device.shapes, scene->shapes, shapes_bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_mean, 0, sizeof(double)));

    dim3 tiles((picture.width + TILE - 1) / TILE, (picture.height + TILE - 1) / TILE);
    int block_count = (count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    cast<<<tiles, dim3(TILE, TILE)>>>(on_device, picture, d_film, d_mean);
    develop<<<block_count, BLOCK_SIZE>>>((const double *)d_film, d_mean, d_pixels, count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(picture.pixels, d_pixels, count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(&mean, d_mean, sizeof(double), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device.shapes));
    CUDA_CHECK(cudaFree(d_film));
    CUDA_CHECK(cudaFree(d_mean));
    CUDA_CHECK(cudaFree(d_pixels));
    return mean;
}
