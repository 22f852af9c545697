/* The whole program of lesson 05: a second of frames on the GPU, and then the gaps and the ropes
 * between the particles. Each is compared with the CPU. README.md has the command that builds it.
 */
#include <math.h>

#include "arrays.h"
#include "cuda_check.h"
#include "nodes.h"

enum { N = 10000, FRAME_COUNT = 60 };

static bool report(const char *what, const float *got, const float *want)
{
    int right_count = 0;
    for (int i = 0; i < N; i++)
        right_count += fabsf(got[i] - want[i]) <= 1e-3f;
    printf("%d of %d %s agree with the CPU\n", right_count, N, what);
    return right_count == N;
}

static bool run_frames(Particle *particles)
{
    static Particle from_gpu[N];
    Swarm *swarm = swarm_upload(particles, N);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        swarm_fall(swarm, 16.0f);
        fall_on_cpu(particles, N, 16.0f);
    }
    swarm_download(swarm, from_gpu);
    swarm_free(swarm);

    static float got[N], want[N];
    for (int i = 0; i < N; i++) {
        got[i] = from_gpu[i].y;
        want[i] = particles[i].y;
    }
    return report("heights", got, want);
}

/* The structs go up whole, and take their other two layouts on the device. */
static bool run_gaps(const Particle *particles)
{
    static Pair pairs[N];
    for (int p = 0; p < N; p++)
        pairs[p] = {p, (p + 101) % N};

    static float got[N], want[N];
    Particle *d_particles;
    Pair *d_pairs;
    float4 *d_spheres;
    float *d_fields, *d_gaps;
    CUDA_CHECK(cudaMalloc(&d_particles, N * sizeof(Particle)));
    CUDA_CHECK(cudaMalloc(&d_fields, N * sizeof(Particle)));
    CUDA_CHECK(cudaMalloc(&d_spheres, N * sizeof(float4)));
    CUDA_CHECK(cudaMalloc(&d_pairs, sizeof pairs));
    CUDA_CHECK(cudaMalloc(&d_gaps, sizeof got));
    CUDA_CHECK(cudaMemcpy(d_particles, particles, N * sizeof(Particle), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_pairs, pairs, sizeof pairs, cudaMemcpyHostToDevice));

    ParticleArrays d_arrays = {d_fields,         d_fields + N,     d_fields + 2 * N,
                               d_fields + 3 * N, d_fields + 4 * N, d_fields + 5 * N,
                               d_fields + 6 * N};
    split_particles(d_arrays, d_particles, N);
    gaps_on_gpu(d_gaps, d_spheres, d_arrays, N, d_pairs, N);

    CUDA_CHECK(cudaMemcpy(got, d_gaps, sizeof got, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
    CUDA_CHECK(cudaFree(d_fields));
    CUDA_CHECK(cudaFree(d_spheres));
    CUDA_CHECK(cudaFree(d_pairs));
    CUDA_CHECK(cudaFree(d_gaps));

    gaps_on_cpu(want, particles, pairs, N);
    return report("gaps", got, want);
}

/* Chains of ten, in which each node hangs from the one before it. */
static bool run_ropes(const Particle *particles)
{
    std::vector<Node *> nodes;
    for (int i = 0; i < N; i++) {
        const Particle *p = &particles[i];
        nodes.push_back(new Node{p->x, p->y, p->z, i % 10 ? nodes[i - 1] : NULL});
    }

    static float got[N], want[N];
    ropes_on_gpu(got, nodes);
    ropes_on_cpu(want, nodes.data(), N);
    for (int i = 0; i < N; i++)
        delete nodes[i];
    return report("ropes", got, want);
}

int main(void)
{
    static Particle particles[N];
    for (int i = 0; i < N; i++) {
        particles[i].x = (float)(i % 100);
        particles[i].y = 100.0f;
        particles[i].z = (float)(i / 100);
        particles[i].radius = 0.25f + 0.125f * (float)(i % 3);
        particles[i].velocity = 1.0f + (float)(i % 20);
    }

    bool all_agree = run_frames(particles);
    all_agree &= run_gaps(particles);
    all_agree &= run_ropes(particles);
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
