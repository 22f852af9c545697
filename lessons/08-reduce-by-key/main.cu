/* The whole program of lesson 08: the contact forces in a heap of spheres, summed for each body in
 * four ways and compared with the CPU. README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"
#include "forces.h"

enum { BODY_COUNT = 2000, CONTACT_CAPACITY = 8 * BODY_COUNT, PUSH_CAPACITY = 2 * CONTACT_CAPACITY };

static Body bodies[BODY_COUNT];
static Contact contacts[CONTACT_CAPACITY];
static int owners[PUSH_CAPACITY];
static Vec3 forces[PUSH_CAPACITY];
static Vec3 totals_on_cpu[BODY_COUNT];

static Vec3 random_vec3(float limit)
{
    Vec3 v = {(float)rand(), (float)rand(), (float)rand()};
    return vec3_scale(v, limit / (float)RAND_MAX);
}

static void *upload(const void *data, size_t size_bytes)
{
    void *d_data;
    CUDA_CHECK(cudaMalloc(&d_data, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_data, data, size_bytes, cudaMemcpyHostToDevice));
    return d_data;
}

static void list_pushes_on_device(int *d_owners, Vec3 *d_forces, int contact_count)
{
    static float4 spheres[BODY_COUNT];
    static Vec3 velocities[BODY_COUNT];
    for (int b = 0; b < BODY_COUNT; b++) {
        Vec3 centre = bodies[b].position;
        spheres[b] = {centre.x, centre.y, centre.z, bodies[b].radius};
        velocities[b] = bodies[b].velocity;
    }
    Contact *d_contacts = (Contact *)upload(contacts, contact_count * sizeof(Contact));
    float4 *d_spheres = (float4 *)upload(spheres, sizeof spheres);
    Vec3 *d_velocities = (Vec3 *)upload(velocities, sizeof velocities);
    list_pushes(d_owners, d_forces, d_contacts, contact_count, d_spheres, d_velocities, rubber);
    CUDA_CHECK(cudaFree(d_velocities));
    CUDA_CHECK(cudaFree(d_spheres));
    CUDA_CHECK(cudaFree(d_contacts));
}

/* Fetches the device's pushes, and adds them up from first to last for comparison. */
static void sum_on_cpu(Vec3 *totals, const int *d_owners, const Vec3 *d_forces, int push_count)
{
    CUDA_CHECK(cudaMemcpy(owners, d_owners, push_count * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(forces, d_forces, push_count * sizeof(Vec3), cudaMemcpyDeviceToHost));
    sum_pushes_on_cpu(totals, BODY_COUNT, owners, forces, push_count);
}

/* Prints a row of the table. Returns whether every total is the original's, but for rounding. */
static bool report(const char *method, const Vec3 *d_totals, const Vec3 *in_list_order)
{
    static Vec3 totals[BODY_COUNT];
    CUDA_CHECK(cudaMemcpy(totals, d_totals, sizeof totals, cudaMemcpyDeviceToHost));
    int right_count = 0;
    int exact_count = 0;
    for (int b = 0; b < BODY_COUNT; b++) {
        Vec3 error = vec3_subtract(totals[b], totals_on_cpu[b]);
        right_count += sqrtf(vec3_dot(error, error)) <= 1e-3f; // A push is up to 200 newtons.
        Vec3 rounding = vec3_subtract(totals[b], in_list_order[b]);
        exact_count += vec3_dot(rounding, rounding) == 0;
    }
    printf("%-10s %5d %22d\n", method, right_count, exact_count);
    return right_count == BODY_COUNT;
}

static bool sum_in_four_ways(int *d_owners, Vec3 *d_forces, int push_count)
{
    static Vec3 in_list_order[BODY_COUNT];
    Vec3 *d_totals;
    CUDA_CHECK(cudaMalloc(&d_totals, sizeof in_list_order));
    printf("%-10s %5s %22s\n", "Method", "Right", "As if added in order");

    sum_on_cpu(in_list_order, d_owners, d_forces, push_count);
    sum_pushes_with_atomics(d_totals, BODY_COUNT, d_owners, d_forces, push_count);
    bool right = report("Atomics", d_totals, in_list_order);
    sum_pushes_with_cub(d_totals, BODY_COUNT, d_owners, d_forces, push_count);
    right &= report("CUB", d_totals, in_list_order);
    sum_pushes(d_totals, BODY_COUNT, d_owners, d_forces, push_count);
    right &= report("Thrust", d_totals, in_list_order);

    // Thrust sorted the pushes in place, which is how the segmented sum needs them.
    sum_on_cpu(in_list_order, d_owners, d_forces, push_count);
    sum_sorted_pushes(d_totals, BODY_COUNT, d_owners, d_forces, push_count);
    right &= report("By hand", d_totals, in_list_order);
    CUDA_CHECK(cudaFree(d_totals));
    return right;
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
    int push_count = 2 * contact_count;
    list_pushes_on_cpu(owners, forces, contacts, contact_count, bodies);
    sum_pushes_on_cpu(totals_on_cpu, BODY_COUNT, owners, forces, push_count);
    printf("%d contacts among %d bodies\n", contact_count, BODY_COUNT);

    int *d_owners;
    Vec3 *d_forces;
    CUDA_CHECK(cudaMalloc(&d_owners, push_count * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_forces, push_count * sizeof(Vec3)));
    list_pushes_on_device(d_owners, d_forces, contact_count);
    bool right = sum_in_four_ways(d_owners, d_forces, push_count);
    CUDA_CHECK(cudaFree(d_forces));
    CUDA_CHECK(cudaFree(d_owners));
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
