/* The whole program of lesson 04: a second of frames by each exercise, compared with the CPU.
 * README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cuda_check.h"
#include "scene.h"

enum { N = 2000, FRAME_COUNT = 60 };

static const float frame_ms = 16.0f;
static const World earth = {9.81f, 4.0f, 200.0f};
static Particle start[N], on_cpu[N], from_gpu[N];

struct Scene {
    Particle *d_particles;
    int wrong_count;
};

static int count_wrong(const Particle *got, const Particle *want, int n)
{
    int wrong_count = 0;
    for (int i = 0; i < n; i++)
        wrong_count += !(hypotf(got[i].x - want[i].x, got[i].y - want[i].y) <= 0.01f);
    return wrong_count;
}

void queue_frame(Scene *scene, cudaStream_t stream)
{
    bounce_in_stream(scene->d_particles, N, earth, frame_ms, stream);
}

/* In place of drawing, the host checks this frame while the device works on the next. */
void draw_frame(Scene *scene, const Particle *picture)
{
    bounce_on_cpu(on_cpu, N, earth, frame_ms);
    scene->wrong_count += count_wrong(picture, on_cpu, N);
}

static int run_swarm(void)
{
    memcpy(on_cpu, start, sizeof start);
    Swarm *swarm = swarm_upload(start, N);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        swarm_fall(swarm, frame_ms);
        fall_on_cpu(on_cpu, N, frame_ms);
    }
    swarm_download(swarm, from_gpu);
    swarm_free(swarm);
    return count_wrong(from_gpu, on_cpu, N);
}

/* The particles stay on the device, so frames from two files can take turns on them. */
static int run_bounces(Particle *d_particles)
{
    memcpy(on_cpu, start, sizeof start);
    CUDA_CHECK(cudaMemcpy(d_particles, start, sizeof start, cudaMemcpyHostToDevice));
    world_set(earth);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        if (frame % 2 == 0)
            bounce_on_gpu(d_particles, N, earth, frame_ms);
        else
            world_step(d_particles, N, frame_ms);
        bounce_on_cpu(on_cpu, N, earth, frame_ms);
    }
    CUDA_CHECK(cudaMemcpy(from_gpu, d_particles, sizeof start, cudaMemcpyDeviceToHost));
    Particle predicted = predict(start[0], earth, frame_ms, FRAME_COUNT);
    return count_wrong(from_gpu, on_cpu, N) + count_wrong(&predicted, on_cpu, 1);
}

static int run_scene(Particle *d_particles)
{
    memcpy(on_cpu, start, sizeof start);
    CUDA_CHECK(cudaMemcpy(d_particles, start, sizeof start, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaDeviceSynchronize()); // play may use a stream that does not wait for the copy.
    Scene scene = {d_particles, 0};
    play(&scene, d_particles, N, FRAME_COUNT);
    return scene.wrong_count;
}

static bool report(const char *what, int wrong_count)
{
    printf("%s: %d positions differ from the CPU's\n", what, wrong_count);
    return wrong_count == 0;
}

int main(void)
{
    for (int i = 0; i < N; i++) {
        start[i].x = 0.01f * (float)i;
        start[i].y = 5.0f;
        start[i].velocity = 1.0f + (float)(i % 20);
    }

    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, sizeof start));
    bool all_right = report("Falling", run_swarm());
    all_right &= report("Bouncing", run_bounces(d_particles));
    all_right &= report("Drawing every frame", run_scene(d_particles));
    CUDA_CHECK(cudaFree(d_particles));
    return all_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
