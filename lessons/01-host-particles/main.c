/* The whole program of lesson 01: tries the code of each exercise against original.c.
 * README.md has the command that builds it. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "particles.h"

enum { N = 5 };

/* Written so that NaN is unlike everything. */
static bool alike(Particle a, Particle b)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.velocity - b.velocity) <= 0.01f;
}

static Particle numbered_particle(int i)
{
    return (Particle){.x = (float)i, .y = 100, .velocity = 10.0f * (float)(i + 1)};
}

/* Drops one particle for a second on three screens, all of which must agree. */
static bool try_three_screens(void)
{
    const Particle start = numbered_particle(0);
    Particle want = start;
    fall_one_second(&want, 1);

    bool right = true;
    for (int frame_count = 30; frame_count <= 120; frame_count *= 2) {
        Particle p = start;
        for (int frame = 0; frame < frame_count; frame++)
            fall(&p, 1, 1000.0f / (float)frame_count);
        printf("%3d frames a second: fell %.1f m in one second\n", frame_count, start.y - p.y);
        right = right && alike(p, want);
    }
    return right;
}

/* Count, allocate, gather, work on the array, scatter. */
static bool try_a_list(void)
{
    static const int places[N] = {0, 3, 1, 4, 2}; // Out of order, as after many mallocs and frees.
    Node nodes[N];
    for (int i = 0; i < N; i++)
        nodes[places[i]] = (Node){numbered_particle(i), i + 1 < N ? &nodes[places[i + 1]] : NULL};
    Node *head = &nodes[places[0]];

    int n = list_length(head);
    Particle *particles = malloc(n * sizeof(Particle));
    if (!particles)
        abort();
    list_to_array(head, particles);
    int right_count = 0;
    for (int i = 0; i < n; i++)
        right_count += alike(particles[i], numbered_particle(i));
    printf("%d of %d particles reached their place in the array\n", right_count, N);

    fall_one_second(particles, n);
    array_to_list(particles, head);
    int back_count = 0;
    for (int i = 0; i < n; i++)
        back_count += alike(nodes[places[i]].particle, particles[i]);
    printf("%d of %d came back to their nodes\n", back_count, N);
    free(particles);
    return right_count == N && back_count == N;
}

static bool try_rounds_backwards(void)
{
    Particle before[N], after[N] = {0}, want[N];
    for (int i = 0; i < N; i++)
        before[i] = want[i] = numbered_particle(i);
    line_up_in_order(want, N, 2);
    for (int i = N - 1; i >= 0; i--)
        line_up_round(before, after, i, 2);

    int right_count = 0;
    for (int i = 0; i < N; i++)
        right_count += alike(after[i], want[i]);
    printf("%d of %d rounds are right when they run backwards\n", right_count, N);
    return right_count == N;
}

int main(void)
{
    int right_count = try_three_screens();
    right_count += try_a_list();
    right_count += try_rounds_backwards();
    return right_count == 3 ? EXIT_SUCCESS : EXIT_FAILURE;
}
