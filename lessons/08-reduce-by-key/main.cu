/* The whole program of lesson 08: the contact forces in a heap of spheres, summed for each body on
 * the device and compared with the CPU. README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "contacts.h"
#include "cuda_check.h"

enum { BODY_COUNT = 2000, CONTACT_CAPACITY = 8 * BODY_COUNT };

static Body bodies[BODY_COUNT];
static Contact contacts[CONTACT_CAPACITY];
static int owners[2 * CONTACT_CAPACITY];
static Vec3 forces[2 * CONTACT_CAPACITY];
static Vec3 totals[BODY_COUNT], totals_on_cpu[BODY_COUNT];

static Vec3 random_vec3(float limit)
{
    Vec3 v = {(float)rand(), (float)rand(), (float)rand()};
    return vec3_scale(v, limit / (float)RAND_MAX);
}

static void sum_on_device(int push_count)
{
    int *d_owners;
    Vec3 *d_forces, *d_totals;
    CUDA_CHECK(cudaMalloc(&d_owners, sizeof owners));
    CUDA_CHECK(cudaMalloc(&d_forces, sizeof forces));
    CUDA_CHECK(cudaMalloc(&d_totals, sizeof totals));
    CUDA_CHECK(cudaMemcpy(d_owners, owners, push_count * sizeof(int), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_forces, forces, push_count * sizeof(Vec3), cudaMemcpyHostToDevice));

    sum_pushes(d_totals, BODY_COUNT, d_owners, d_forces, push_count);

    CUDA_CHECK(cudaMemcpy(totals, d_totals, sizeof totals, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_totals));
    CUDA_CHECK(cudaFree(d_forces));
    CUDA_CHECK(cudaFree(d_owners));
}

int main(void)
{
    for (int b = 0; b < BODY_COUNT; b++)
        bodies[b] = {random_vec3(1.5f), 0.05f, random_vec3(1)};
    int contact_count = find_contacts_on_cpu(contacts, CONTACT_CAPACITY, bodies, BODY_COUNT);
    if (contact_count > CONTACT_CAPACITY) {
        fprintf(stderr, "%d contacts, but room for %d\n", contact_count, CONTACT_CAPACITY);
        return EXIT_FAILURE;
    }
    list_pushes_on_cpu(owners, forces, contacts, contact_count, bodies);
    sum_pushes_on_cpu(totals_on_cpu, BODY_COUNT, owners, forces, 2 * contact_count);
    sum_on_device(2 * contact_count);

    // The device adds in another order, so the last bits may differ. A push is up to 200 newtons.
    int right_count = 0;
    for (int b = 0; b < BODY_COUNT; b++) {
        Vec3 error = vec3_subtract(totals[b], totals_on_cpu[b]);
        right_count += sqrtf(vec3_dot(error, error)) <= 1e-3f;
    }
    printf("%d contacts; the totals of %d of %d bodies agree with the CPU\n", contact_count,
           right_count, BODY_COUNT);
    return right_count == BODY_COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
