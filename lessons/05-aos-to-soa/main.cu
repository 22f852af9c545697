/* The whole program of lesson 05: a second of frames on the GPU, compared with the CPU.
 * README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "particles.h"

enum { N = 10000, FRAME_COUNT = 60 };

int main(void)
{
    static Particle on_cpu[N], from_gpu[N];
    for (int i = 0; i < N; i++) {
        on_cpu[i].x = (float)i;
        on_cpu[i].y = 100.0f;
        on_cpu[i].velocity = 1.0f + (float)(i % 20);
    }

    Swarm *swarm = swarm_upload(on_cpu, N);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        swarm_fall(swarm, 16.0f);
        fall_on_cpu(on_cpu, N, 16.0f);
    }
    swarm_download(swarm, from_gpu);
    swarm_free(swarm);

    int right_count = 0;
    for (int i = 0; i < N; i++)
        right_count += fabsf(from_gpu[i].y - on_cpu[i].y) <= 1e-3f;
    printf("%d of %d particles agree with the CPU after %d frames\n", right_count, N, FRAME_COUNT);
    return right_count == N ? EXIT_SUCCESS : EXIT_FAILURE;
}
