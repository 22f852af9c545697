#include <stdlib.h>
#include <string.h>

#include "cuda_check.h"
#include "film.h"
#include "kit/driver.h"
#include "scene.h"
#include "sim/include/warpup_sim.h"

/* Overlap is judged by the order of the calls, which is the same on every machine. */
struct Scene {
    Particle *d_particles;
    int n, frame_count;
    World world;
    float frame_ms;
    Particle **pictures;    // One result for each frame.
    int *queued_when_drawn; // For each frame, queued_count at that moment.
    int queued_count, drawn_count, unpinned_count;
    int idle_count; // Frames drawn when every kernel had been waited for. The simulator can tell.
};

void queue_frame(Scene *scene, cudaStream_t stream)
{
    scene->queued_count++;
    bounce_in_stream(scene->d_particles, scene->n, scene->world, scene->frame_ms, stream);
}

void draw_frame(Scene *scene, const Particle *picture)
{
    int frame = scene->drawn_count++;
    if (frame >= scene->frame_count)
        return;
    scene->queued_when_drawn[frame] = scene->queued_count;
    if (scene->n == 0)
        return;

    if (frame + 1 < scene->frame_count && warpup_kernel_in_flight)
        scene->idle_count += !warpup_kernel_in_flight();
    memcpy(scene->pictures[frame], picture, scene->n * sizeof(Particle));
    struct cudaPointerAttributes attributes;
    CUDA_CHECK(cudaPointerGetAttributes(&attributes, picture));
    scene->unpinned_count += attributes.type != cudaMemoryTypeHost;
}

void drive(driver *d)
{
    Scene scene = {.n = driver_int(d, "n"), .frame_count = driver_int(d, "frames")};
    scene.d_particles = driver_workspace(d, "particles", ON_DEVICE);
    scene.world = *(const World *)driver_input(d, "worlds", ON_HOST);
    scene.frame_ms = driver_float(d, "frame_ms");
    scene.queued_when_drawn =
        driver_output(d, "queued_when_drawn", scene.frame_count, sizeof(int), ON_HOST);
    scene.pictures = calloc(scene.frame_count, sizeof(Particle *));
    if (!scene.pictures)
        abort();
    for (int frame = 0; frame < scene.frame_count; frame++)
        scene.pictures[frame] =
            driver_output(d, name_picture(frame).text, scene.n, sizeof(Particle), ON_HOST);

    driver_begin(d, "call");
    play(&scene, scene.d_particles, scene.n, scene.frame_count);
    driver_end(d);

    driver_result_int(d, "queued", scene.queued_count);
    driver_result_int(d, "drawn", scene.drawn_count);
    driver_result_int(d, "unpinned", scene.unpinned_count);
    driver_result_int(d, "idle", scene.idle_count);
    free(scene.pictures);
}
