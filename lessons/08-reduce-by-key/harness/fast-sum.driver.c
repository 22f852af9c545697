#include "cuda_check.h"
#include "fast_sum.h"
#include "kit/driver.h"
#include "sim/include/warpup_sim.h"

static void sum_into(driver *d, const char *part, const char *result, const int *d_owners,
                     const float *d_forces, void *d_scratch)
{
    int body_count = driver_int(d, "body_count");
    float *d_totals = driver_output(d, result, body_count, sizeof(float), ON_DEVICE);
    driver_begin(d, part);
    sum_repeatably(d_totals, body_count, d_owners, d_forces, driver_int(d, "push_count"),
                   d_scratch);
    driver_end(d);
}

void drive(driver *d)
{
    void *d_scratch = NULL;
    CUDA_CHECK(cudaMalloc(
        &d_scratch, sum_scratch_bytes(driver_int(d, "body_count"), driver_int(d, "push_count"))));
    if (warpup_name_buffer && d_scratch)
        warpup_name_buffer(d_scratch, "scratch");

    const int *d_owners = driver_input(d, "owners", ON_DEVICE);
    const float *d_forces = driver_input(d, "forces", ON_DEVICE);
    sum_into(d, "call", "totals", d_owners, d_forces, d_scratch);
    if (driver_int(d, "is_repeated")) {
        // The simulator gives every launch another order of blocks and warps.
        sum_into(d, "repeat", "repeated totals", d_owners, d_forces, d_scratch);
        d_owners = driver_input(d, "shuffled owners", ON_DEVICE);
        d_forces = driver_input(d, "shuffled forces", ON_DEVICE);
        sum_into(d, "shuffle", "shuffled totals", d_owners, d_forces, d_scratch);
    }
    CUDA_CHECK(cudaFree(d_scratch));
}
