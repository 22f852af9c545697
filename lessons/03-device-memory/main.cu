/* The whole program of lesson 03: one frame on the GPU, compared with the CPU.
 * README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "particles.h"

enum { N = 1000 };

int main(void)
{
    static Particle particles[N];
    for (int i = 0; i < N; i++)
        particles[i] = Particle{(float)i, 100.0f, 1.0f + (float)(i % 20)};

    Particle *from_gpu = fall_on_gpu(particles, N, 16.0f);
    fall_on_cpu(particles, N, 16.0f);

    int right_count = 0;
    for (int i = 0; i < N; i++)
        right_count += fabsf(from_gpu[i].y - particles[i].y) <= 1e-4f;
    printf("%d of %d particles agree with the CPU\n", right_count, N);
    free(from_gpu);
    return right_count == N ? EXIT_SUCCESS : EXIT_FAILURE;
}
